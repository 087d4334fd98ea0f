"""`python -m bfskit` is the `gridlib` command."""

from bfskit.classroom.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
