"""What a page sent, checked field by field."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Any

from duelstation.errors import RecordError
from duelstation.evening._cells import tidy

_LONGEST_TEXT = 1000


class Form:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, Mapping):
            raise RecordError("The request is not a JSON object.")
        self._fields = fields

    @classmethod
    def read(cls, body: bytes) -> "Form":
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            fields = None
        return cls(fields)

    def exact(self, name: str, default: str | None = None) -> str:
        """Text that the station gave out, and must get back unchanged."""
        return _text(name, self._fields.get(name, default))

    def text(self, name: str, default: str | None = None) -> str:
        """Text that somebody typed."""
        return tidy(self.exact(name, default))

    def texts(self, name: str) -> list[str]:
        return [tidy(_text(name, value)) for value in self._list(name)]

    def forms(self, name: str) -> list["Form"]:
        return [*map(Form, self._list(name))]

    def number(self, name: str, default: int | None = None) -> int:
        word = str(self._fields.get(name, default))
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            raise RecordError(f"The field {name} must be a whole number.")
        return int(word)

    def switch(self, name: str) -> bool:
        return self._fields.get(name) is True

    def _list(self, name: str) -> list[Any]:
        values = self._fields.get(name)
        if not isinstance(values, list):
            raise RecordError(f"The field {name} must be a list.")
        return values


def _text(name: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise RecordError(f"The field {name} must be text of at most {_LONGEST_TEXT:,} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\t\r\n" for c in value):
        raise RecordError(f"The field {name} holds a character that cannot be shown.")
    return value
