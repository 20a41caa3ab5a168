"""`judge handout`: what students may have of a problem."""

from judge.handout.writing import PAGE, Options, write_handout

__all__ = ["PAGE", "Options", "write_handout"]
