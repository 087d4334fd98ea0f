"""Read a class list, as spreadsheets and gradebooks save it."""

from bfskit.classroom.roster.reading import read_roster
from bfskit.classroom.roster.students import Roster, Student, counted, squashed

__all__ = ["Roster", "Student", "counted", "read_roster", "squashed"]
