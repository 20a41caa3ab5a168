"""A problem's statement, whatever it was written in, as HTML that is safe to put on a page."""

from judge.statement.addresses import ATTACHMENTS
from judge.statement.cleaning import SAMPLES_PLACE, cleaned
from judge.statement.reading import Statement, for_reports, read_statement

__all__ = ["ATTACHMENTS", "SAMPLES_PLACE", "Statement", "cleaned", "for_reports", "read_statement"]
