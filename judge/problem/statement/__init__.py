"""A problem's statement, whatever it was written in, as HTML that is safe to put on a page."""

from judge.problem.statement.addresses import ATTACHMENTS
from judge.problem.statement.cleaning import SAMPLES_PLACE, cleaned
from judge.problem.statement.statement import Statement, for_reports, read_statement

__all__ = ["ATTACHMENTS", "SAMPLES_PLACE", "Statement", "cleaned", "for_reports", "read_statement"]
