"""What one check found."""

from enum import Enum
from functools import partial
from typing import NamedTuple


class Verdict(Enum):
    GOOD = "good"
    FAILED = "FAILED"
    STAND_IN = "stand-in"
    UNCHECKED = "not checked"


class Finding(NamedTuple):
    """A check's verdict. The `detail` of a failure names its likely cause and fix."""

    verdict: Verdict
    detail: str

    @property
    def ok(self) -> bool:
        return self.verdict is Verdict.GOOD


good = partial(Finding, Verdict.GOOD)
failed = partial(Finding, Verdict.FAILED)
stand_in = partial(Finding, Verdict.STAND_IN)
unchecked = partial(Finding, Verdict.UNCHECKED)
