"""Find a roster's header row, and the part that each column plays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bfskit.classroom.roster.students import WorksheetColumns, squashed
from bfskit.classroom.sheets import SheetRow

# Each title is matched in lower case, without spaces, accents or punctuation.
TITLES = {
    "id": r"(student|sis|sisuser|sislogin|user)?(id|idnumber)|student(number|no)"
    r"|username|login|netid|idnummer|matrikelnummer",
    "email": r"(student)?e?mail(address|adresse)?",
    "name": r"(student|full|display)?names?|students?|nom|nombre|nome|naam|vollstandigername",
    "first": r"(first|given)names?|first|forename|vorname|prenom|voornaam",
    "last": r"(last|family)name|last|surname"
    r"|nachname|familienname|nomdefamille|apellidos?|cognome|sobrenome|achternaam",
}
# These titles are also what a student's own row may say of a role or a year.
ALSO_VALUES = {"student", "students", "first", "last"}
ADDRESS = re.compile(r"\S+@\S+\.\S+")
WORDS = re.compile(r"[^\d@]+")  # as in a name, and not in an ID or an address
PARTICIPANT = re.compile(r"[^\d@]{4,}\d+")  # as in "Participant 4101", in any language
MAXIMUM_GRADE = re.compile(r"\d+[.,]\d\d+")
ROWS_TO_SEARCH = 20

Cells = Sequence[str]


@dataclass(frozen=True)
class RosterColumns:
    """Where a table has what, as indices of its columns."""

    names: list[int]  # joined in this order, they make the name
    ids: list[int]  # the surest first
    email: int | None
    worksheet: WorksheetColumns | None


def role_of(title: str) -> str | None:
    for role, pattern in TITLES.items():
        if re.fullmatch(pattern, squashed(title)):
            return role
    return None


def column_titled(header: Cells, title: str | None) -> int | None:
    titles = [cell.casefold() for cell in header]
    if title and title.strip().casefold() in titles:
        return titles.index(title.strip().casefold())
    return None


def _roles(header: Cells) -> dict[str, int]:
    """Which column plays which part. Of two with the same part, the first counts."""
    roles: dict[str, int] = {}
    for index, title in enumerate(header):
        role = role_of(title)
        if role:
            roles.setdefault(role, index)
    return roles


def header_place(rows: list[SheetRow], chosen: str | None) -> int | None:
    """Which row is the header. A title or a preamble above it may hold a header's word too."""
    top = rows[:ROWS_TO_SEARCH]
    places = [place for place in range(len(top)) if _may_be_header(top, place, chosen)]
    for place in places:
        has_several_titles = len(_roles(top[place].cells)) > 1
        later_places = [later for later in places if place < later < len(rows) - 1]
        if has_several_titles or not any(_outdoes(top, later, place) for later in later_places):
            return place
    return _place_above_addresses(top)


def _may_be_header(rows: list[SheetRow], place: int, chosen: str | None) -> bool:
    cells = rows[place].cells
    titles = {squashed(cell) for cell in cells if role_of(cell)}
    has_sure_title = bool(titles - ALSO_VALUES) or {"first", "last"} <= titles
    if has_sure_title or column_titled(cells, chosen) is not None:
        return not _has_address(cells)
    column = _roles(cells).get("name")
    if column is None:
        return False
    # "Student" alone is a header in the top left corner or above full names, and only once.
    below = [row.cell(column) for row in rows[place + 1 :] if row.cells != cells]
    below = [value for value in below if value]
    first_wide = next((index for index, row in enumerate(rows) if len(row.cells) > 1), 0)
    is_corner = column == 0 and place in (0, first_wide)
    full_names = [value for value in below if " " in value]
    return (is_corner or len(full_names) > len(below) / 2) and cells[column] not in below


def _outdoes(rows: list[SheetRow], later: int, earlier: int) -> bool:
    """Whether the row at `later` cannot be a student's, below a header at `earlier`."""
    later_cells = rows[later].cells
    earlier_cells = rows[earlier].cells
    if later_cells == earlier_cells:
        return False
    follows_gap = rows[later].line > rows[later - 1].line + 1
    is_wider = len(later_cells) > len(earlier_cells)
    shared_columns = set(_roles(later_cells).values()) & set(_roles(earlier_cells).values())
    return follows_gap or is_wider or bool(shared_columns)


def _place_above_addresses(rows: list[SheetRow]) -> int | None:
    """In a language that is not listed, the header is the full row above the first address."""
    for place, (row, below) in enumerate(pairwise(rows)):
        if _has_address(below.cells):
            is_full = all(row.cells) and len(row.cells) >= max(len(below.cells), 3)
            follows_name = not _has_address(below.cells[:2])
            return place if is_full and follows_name and not _has_address(row.cells) else None
    return None


def _has_address(cells: Cells) -> bool:
    return any(ADDRESS.fullmatch(cell) for cell in cells)


def find_columns(header: Cells, table: list[SheetRow]) -> RosterColumns:
    """The header's roles, corrected by what the columns hold, which needs no language."""
    values = [[row.cell(index) for row in table] for index in range(len(header))]
    header = _with_numbers_as_id(header, values)
    roles = _roles(header)
    ids = [index for index, title in enumerate(header) if role_of(title) == "id"]
    email = roles.get("email")
    if email is None:
        email = _first_column_of(ADDRESS, values)
    worksheet = _worksheet_columns(header, values)
    names = _name_columns(roles, values)
    if worksheet:
        # Moodle's own number lasts only for one assignment. Anonymous marking hides the names.
        ids = [index for index in ids if index != worksheet.participant]
        if not names and email is not None:
            names = [1]
    elif not names and email is not None and _begins_with_two_names(values, ids):
        names = [0, 1]  # as Moodle has them
    return RosterColumns(names, ids, email, worksheet)


def _with_numbers_as_id(header: Cells, values: list[list[str]]) -> Cells:
    """A column such as "Student #" holds IDs, if another column has the names."""
    column = _roles(header).get("name")
    if column is None:
        return header
    holds_names = any(WORDS.fullmatch(value) for value in values[column])
    if holds_names and "#" not in header[column]:
        return header
    renamed = [*header[:column], "id", *header[column + 1 :]]
    return renamed if _roles(renamed).keys() & {"name", "last"} else header


def _name_columns(roles: dict[str, int], values: list[list[str]]) -> list[int]:
    """Beside "Surname" or "Vorname" alone, "Name" is the other half, unless it holds the whole."""
    halves = [roles[role] for role in ("first", "last") if role in roles]
    if "name" not in roles:
        return halves
    name = roles["name"]
    if len(halves) != 1:
        return [name]
    pairs = list(zip(values[name], values[halves[0]]))
    within = [half for whole, half in pairs if " " in whole and squashed(half) in squashed(whole)]
    if len(within) > len(pairs) / 2:
        return [name]
    return [roles.get("first", name), roles.get("last", name)]


def _begins_with_two_names(values: list[list[str]], ids: list[int]) -> bool:
    if len(values) < 2 or 0 in ids or 1 in ids:
        return False
    pairs = zip(values[0], values[1])
    names = {(first, last) for first, last in pairs if WORDS.fullmatch(first + last) and last}
    return len(names) > 0.75 * len(values[0])


def _first_column_of(pattern: re.Pattern[str], values: list[list[str]]) -> int | None:
    for index, column in enumerate(values):
        if all(pattern.fullmatch(value) for value in column):
            return index
    return None


def _worksheet_columns(header: Cells, values: list[list[str]]) -> WorksheetColumns | None:
    participant = column_titled(header, "Identifier")
    grade = column_titled(header, "Grade")
    # An assignment that is graded in words has a scale in place of a maximum.
    maximum = column_titled(header, "Maximum Grade") or column_titled(header, "Scale")
    if participant is not None and grade is not None and maximum is not None:
        return WorksheetColumns(participant, grade, maximum)
    # In any language, it begins with the participants, and has one maximum for them all.
    if _first_column_of(PARTICIPANT, values) != 0:
        return None
    # Moodle puts a status and the grade before it, and two dates after it.
    for index in reversed(range(3, len(values) - 2)):
        if len(set(values[index])) == 1 and MAXIMUM_GRADE.fullmatch(values[index][0]):
            return WorksheetColumns(participant=0, grade=index - 1, maximum=index)
    return None
