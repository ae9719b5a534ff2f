"""What one check found."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    GOOD = "good"
    FAILED = "FAILED"
    STAND_IN = "stand-in"
    UNCHECKED = "not checked"


class Finding(NamedTuple):
    """The `detail` of a failure names its likely cause and fix."""

    verdict: Verdict
    detail: str

    @property
    def ok(self) -> bool:
        return self.verdict is Verdict.GOOD


def good(detail: str) -> Finding:
    return Finding(Verdict.GOOD, detail)


def failed(detail: str) -> Finding:
    return Finding(Verdict.FAILED, detail)


def stand_in(detail: str) -> Finding:
    return Finding(Verdict.STAND_IN, detail)


def unchecked(detail: str) -> Finding:
    return Finding(Verdict.UNCHECKED, detail)
