"""Spots names that came out garbled, because the file was in an encoding that we do not read."""

import re

from duelstation.errors import RecordError, in_a_row, quoted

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
            r"ñ(?![aeiouyáéíóú])|iê[bcdgkt]|ø[áíì]",  # Kamiñski, Ziêba and Dvoøák
            r"\b[À-ÖØ-öø-ÿ]{4,}\b",  # Àííà, from Cyrillic
        ]
    )
)
_NAMES_SHOWN = 50
_ADVICE = "save the file again as CSV UTF-8"


def check_spelling(names: list[str], notes: list[str]) -> None:
    """Checks the names of a file that was read as Windows-1252, as any bytes can be."""
    accented = [name for name in dict.fromkeys(names) if not name.isascii()]
    garbled = [name for name in accented if _UNLIKE_A_NAME.search(name)]
    if garbled:
        raise RecordError(f"Letters look garbled in {_listed(garbled)}; {_ADVICE}.")
    if accented:
        notes.insert(0, f"Check the spelling of {_listed(accented)}; if it is wrong, {_ADVICE}.")


def _listed(names: list[str]) -> str:
    more = [f"{len(names) - _NAMES_SHOWN:,} more"] if len(names) > _NAMES_SHOWN else []
    return in_a_row([*map(quoted, names[:_NAMES_SHOWN]), *more])
