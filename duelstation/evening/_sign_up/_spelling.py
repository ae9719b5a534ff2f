"""Spots names that came out garbled, because the file was in an encoding that we do not read."""

import re

from duelstation.errors import RecordError, quoted

_LETTER = r"[^\W\d_ˆƒ]"
_SMALL = "[a-zß-öø-ÿšž]"
_SIGN = "[‡ˆ‰‹˜ƒ¾¯§³¹¼½¤¦¨¸±¶÷\x80-\x9f]"
_UNLIKE_A_NAME = re.compile(
    "|".join(
        [
            rf"{_LETTER}{_SIGN}|{_SIGN}{_LETTER}",  # Andr‡s
            rf"{_SMALL}[–—•™›„†…‚¿€”“]{_SMALL}|\b[A-Z][—•™›‚¿”“]{_SMALL}",  # Pe–a, S¿ren
            rf"(?<!\S)[€†‚…]{_SMALL}",  # …zil
            rf"{_SMALL}[‘‚](?!\w)",  # Zo‘, but not Hawai‘i
            rf"{_SMALL}[ŠŒŽŸÕÃÂ]|{_LETTER}[ŠŒŽŸÕ]{_LETTER}?{_SMALL}",  # JosŽ, MŸller
            r"\b[À-ÖØ-öø-ÿ]{4,}\b",  # Àííà, from Cyrillic
        ]
    )
)
_ADVICE = "save the file again as CSV UTF-8"


def check_spelling(names: dict[int, str], notes: list[str]) -> None:
    """Checks the names, by row, of a file that was read as Windows-1252, as any bytes can be."""
    for number, name in names.items():
        if _UNLIKE_A_NAME.search(name):
            raise RecordError(f"Row {number}: The name {quoted(name)} looks garbled; {_ADVICE}.")
    if accented := next((name for name in names.values() if not name.isascii()), None):
        notes.insert(0, f"If {quoted(accented)} is misspelt, {_ADVICE}.")
