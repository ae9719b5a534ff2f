"""Tells from their time stamps which of a form's entries came last."""

import re
from contextlib import suppress
from datetime import datetime

_DATES = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%b %d %Y", "%d %b %Y")
STAMP = re.compile(
    r"(\w+)[-/. ]+(\w+)[-/., ]+(\d+)(?:\D{1,4}(\d\d?)[:.]([\d:.]+) ?([ap]m)?.*)?", re.I
)


def sent_last(stamps: list[str]) -> int:
    """The latest stamp's place, or the last place if the times cannot tell."""
    latest = set()
    for form in _DATES:
        with suppress(ValueError):
            latest.add(max((_moment(stamp, form), at) for at, stamp in enumerate(stamps))[1])
    # 3/10 could be March or October, so every reading must agree.
    return latest.pop() if len(latest) == 1 else len(stamps) - 1


def _moment(stamp: str, form: str) -> tuple[float, ...]:
    parts = STAMP.fullmatch(stamp[:60])
    if not parts:
        return (float(stamp.replace(",", ".")),)  # a spreadsheet's date that has lost its format
    date = " ".join(part if part.isdigit() else part[:3] for part in parts.group(1, 2, 3))
    hour = int(parts[4] or 0)
    if parts[6]:
        hour = hour % 12 + (12 if parts[6].lower() == "pm" else 0)
    rest = map(int, re.findall(r"\d+", parts[5] or ""))
    return datetime.strptime(date, form).toordinal(), hour, *rest
