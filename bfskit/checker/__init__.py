"""Judge any function against an exercise, and say where it errs. It knows no exercise itself.

`examination.py` leads the way. `running/` calls the function, `repairing/` tries changed copies of
it, `observing/` records one run, `explaining/` makes findings of all that, and `report.py` and
`showing/` show them. The checker guards against accidents, and is no sandbox.
"""
