"""Reads a form's timestamps, in every way that they could be meant."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

_DATES = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%b %d %Y", "%d %b %Y")
_STAMP = re.compile(
    r"(?P<date>\w+[-/. ]+\w+[-/., ]+\d+)"
    r"(?:(?:,? (?:at )?|T)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]\.?m\.?)? ?[a-z]*"
    r" ?(?:(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?)?)?",
    re.I,
)
_DAY_NUMBER = re.compile(r"\d{5}([.,]\d+)?")  # a spreadsheet's date that has lost its format
_LONGEST = 60


def is_time(cell: str) -> bool:
    """Whether the cell looks like a date with a time of day."""
    stamp = _STAMP.fullmatch(cell.strip()[:_LONGEST])
    return bool(stamp and stamp["hour"])


def readings(cells: list[str]) -> list[list[float]]:
    """The cells' times, once for each order of day, month and year that fits all of them."""
    if all(_DAY_NUMBER.fullmatch(cell) for cell in cells):
        return [[float(cell.replace(",", ".")) for cell in cells]]
    stamps = [stamp for cell in cells if (stamp := _STAMP.fullmatch(cell[:_LONGEST]))]
    if len(stamps) < len(cells):
        return []
    found = []
    for order in _DATES:
        with suppress(ValueError):
            found.append([_seconds(stamp, order) for stamp in stamps])
    return found


def _seconds(stamp: re.Match[str], order: str) -> float:
    parts = re.findall(r"\w+", stamp["date"])
    date = datetime.strptime(" ".join(p if p[0].isdigit() else p[:3] for p in parts), order)
    hour = int(stamp["hour"] or 0)
    if stamp["half"]:
        hour = hour % 12 + (12 if stamp["half"][0] in "pP" else 0)
    time = timedelta(hours=hour, minutes=int(stamp["minute"] or 0))
    zone = timedelta(hours=int(stamp["zone_hours"] or 0), minutes=int(stamp["zone_minutes"] or 0))
    if stamp["sign"] == "-":
        zone = -zone
    return (date - datetime.min + time - zone).total_seconds() + float(stamp["second"] or 0)
