"""`gridlib course`: derive a course from the lessons, so that there is no second copy to keep."""

from bfskit.classroom.course.labs import LABS, write_course

__all__ = ["LABS", "write_course"]
