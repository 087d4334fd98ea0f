"""Run a student's notebook in a confined process, and take back its marks as plain data.

`runner.py` is the grader's side. It starts `server.py`, which makes a process for each notebook.
That process shuts itself in with `confinement.py`, and then does the work of `sitting.py`.
`messages.py` has all that passes between the two sides.
"""
