"""`judge handout`: what students may have of a problem."""

from judge.authoring.handout.writing import PAGE, HandoutOptions, write_handout

__all__ = ["PAGE", "HandoutOptions", "write_handout"]
