"""The JavaScript and CSS that run in the browser. Nothing is built, and nothing is fetched.

A widget's module cannot import its neighbors, so the files that work together are joined into one.
Each names what it takes from the others and gives to them, in a comment that the linter checks.
"""

from importlib.resources import files

# These make a picture that plays and answers the pointer, in a notebook or on an exported page.
PLAYER = ("frame.js", "picture.js", "reel.js", "player.js")


def source(*names: str) -> str:
    """The text of these files, one after another."""
    folder = files(__name__)
    return "\n".join(folder.joinpath(name).read_text("utf-8") for name in names)
