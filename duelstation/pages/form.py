"""What a page sent, checked field by field."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from duelstation.errors import RecordError
from duelstation.evening import tidy

_Text = Annotated[str, Meta(max_length=1000)]
_Number = Annotated[int, Meta(ge=0, lt=10**9)]
_UNSHOWABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class Form:
    """A request's body or query. A field that is missing, and has no default, is refused."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, Mapping):
            raise RecordError("The request is not a JSON object.")
        self._fields = fields

    @classmethod
    def read(cls, body: bytes) -> "Form":
        try:
            return cls(json.loads(body))
        except (ValueError, RecursionError):
            return cls(None)

    def has(self, name: str) -> bool:
        return name in self._fields

    def part(self, name: str) -> "Form":
        return Form(self._fields.get(name, {}))

    def as_sent(self) -> Mapping[str, object]:
        """For fields that have checks of their own."""
        return self._fields

    def exact(self, name: str, default: str | None = None) -> str:
        """Text that the station gave out, and must get back unchanged."""
        return _text(name, self._fields.get(name, default))

    def text(self, name: str, default: str | None = None) -> str:
        """Text that somebody typed."""
        return tidy(self.exact(name, default))

    def texts(self, name: str) -> list[str]:
        return [*map(tidy, self.exact_texts(name))]

    def exact_texts(self, name: str) -> list[str]:
        values = _checked(name, self._fields.get(name), list, "a list")
        return [_text(name, value) for value in values]

    def forms(self, name: str) -> list["Form"]:
        return [Form(value) for value in _checked(name, self._fields.get(name), list, "a list")]

    def number(self, name: str, default: int | None = None, called: str = "") -> int:
        """A refusal names it as it is `called` on the page, or else by its field."""
        value = self._fields.get(name, default)
        # A phone's number field may send "08", which is not JSON's way to write 8.
        if isinstance(value, str) and value.isdigit():
            value = value.lstrip("0") or "0"
        return _checked(name, value, _Number, "a whole number", called)

    def signed(self, name: str) -> int:
        """A number that may be below zero, and is zero if it is left out."""
        return _checked(name, self._fields.get(name, 0), int, "a whole number")

    def switch(self, name: str) -> bool:
        return self._fields.get(name) is True


def _checked(name: str, value: object, kind: Any, must_be: str, called: str = "") -> Any:
    try:
        return msgspec.convert(value, kind, strict=False)
    except (ValueError, msgspec.ValidationError):
        raise RecordError(f"{called or f'The field {name}'} must be {must_be}.") from None


def _text(name: str, value: object) -> str:
    text = _checked(name, value, _Text, "text of at most 1,000 characters")
    if _UNSHOWABLE.search(text):
        raise RecordError(f"The field {name} holds a character that cannot be shown.")
    return text
