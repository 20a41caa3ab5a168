"""What the table of grades finds a student by."""

import re

from judge.model import Results

_GRADE = re.compile(r"\d{0,3}([.,]\d+)?")


def terms(results: Results) -> dict[str, str]:
    """By student id: the name, the id, and the rest of their row of the roster, such as the school's id."""
    found = {student.id: f"{student.name} {student.id}" for student in results.students}
    sheet = results.worksheet

    def ids_in(column: int) -> int:
        return len(found.keys() & {cells[column] for cells in sheet if column < len(cells)})

    column = max(range(max(map(len, sheet), default=0)), key=ids_in, default=0)
    for cells in sheet:
        if column < len(cells) and cells[column] in found:
            found[cells[column]] += " " + " ".join(cell for cell in cells if not _GRADE.fullmatch(cell))
    return found
