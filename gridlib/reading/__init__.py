"""Turn what people save into clean data, or say exactly what is wrong with it.

Every input goes from bytes to `text`, and from text to numbered `lines`. Each format then has one
rule, in one file, and docs/inputs.md states the same rules in words:

    pairs      falling bytes, with `header` for the line that names the columns
    favorite   an office's number
    maps       a valley, or a grid of . and #
    symbols    a map of any symbols, with `extent` for where it begins and ends, `spaces` for a
               blank floor, and `lookalikes` for what is refused although it makes a rectangle

They share `notes`, which sets titles apart from data, and `fields`, which splits a table's row.
The maps share `rows`, which takes quotes and separators off their lines.
"""
