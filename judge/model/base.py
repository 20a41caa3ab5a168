from typing import Literal

from msgspec import Struct

Verdict = Literal["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"]


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Fields left at their default are left out of JSON."""
