"""Judge any function against an exercise, and say where it errs. It knows no exercise itself.

The work goes one way: `running/` calls the function, `observing/` records what it did, `repairing/`
tries changed copies, `concluding/` draws conclusions, `wording.py` words them, and `showing/` shows
them. `examination.py` leads the way. The checker guards against accidents, and is no sandbox.
"""
