"""What the table of grades finds a student by."""

import re
from collections import Counter

from judge.model import Results

_NO_ID = re.compile(r"\d{0,3}([.,]\d+)?|.*\s.*", re.S)


def terms(results: Results) -> dict[str, str]:
    """By student id: the name, the id, and any other id or address in their row of the roster.

    A date or a status is neither: "Sunday" would turn up for Sun, and "March" for Marc.
    """
    found = {student.id: f"{student.name} {student.id}" for student in results.students}
    sheet = results.worksheet

    def ids_in(column: int) -> int:
        return len(found.keys() & {cells[column] for cells in sheet if column < len(cells)})

    column = max(range(max(map(len, sheet), default=0)), key=ids_in, default=0)
    uses = Counter(cell for cells in sheet for cell in set(cells))
    for cells in sheet:
        if column < len(cells) and cells[column] in found:
            ids = (cell for cell in cells if uses[cell] == 1 and not _NO_ID.fullmatch(cell.strip()))
            found[cells[column]] += " " + " ".join(ids)
    return found
