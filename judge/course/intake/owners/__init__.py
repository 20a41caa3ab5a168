"""The second step of intake: says whose each file is.

layouts, naming   how the download is laid out, and what its names stand for
spellings         one id for a student who spells it in several ways
roster, people    the class list, and who on it is who in the download
"""

from judge.course.intake.owners.finding import Owners, find_owners
from judge.course.intake.owners.people import Directory, People, enrol
from judge.course.intake.owners.roster import Roster, read_roster

__all__ = ["Directory", "Owners", "People", "Roster", "enrol", "find_owners", "read_roster"]
