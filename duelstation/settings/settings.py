"""Reads and writes the settings file. Changes made from the menu keep its comments."""

import os
import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from duelstation.devices.buttons import Button
from duelstation.errors import RecordError, quoted
from duelstation.games.huckster import HouseRules
from duelstation.games.huckster.house_rules import OPTIONS
from duelstation.settings.backup import LIMIT_MB, SettingsBackup
from duelstation.settings.definitions import SETTINGS, WHEN_MISSING, default_text
from duelstation.system.files import save_text, set_aside
from duelstation.system.text import read_text

_PIN_KEYS = [key for key in SETTINGS if key.startswith("pins.")]


class Settings:
    """Values by dotted key. A bad one takes its default, and is named in `problems`.

    With a `backup`, the last file that had no mistakes is kept there, and stands in for one that
    is damaged. `edits` names the values that have changed since it was made.
    """

    def __init__(self, path: Path, *, backup: Path | None = None, read_only: bool = False) -> None:
        self.path = path
        self._is_read_only = read_only
        self._backup = SettingsBackup(path, backup)
        self.problems: list[str] = []
        self.edits: list[str] = []
        self.failure: str | None = None
        self._writer = ThreadPoolExecutor(1, "settings")
        self._keep_original = self.is_on_backup = False
        self._spares_backup = False  # because the file has mistakes, and the backup has none
        self._unsaved = ""
        self._doubted: str | None = None  # the text of a file that seems damaged
        self._open()

    def _read(self, document: tomlkit.TOMLDocument) -> None:
        self._document = document
        self._values = {key: setting.default for key, setting in SETTINGS.items()} | WHEN_MISSING
        for table, entries in self._document.unwrap().items():
            named = entries if isinstance(entries, dict) else {"": entries}
            for name, value in named.items():
                self._take(f"{table}.{name}".strip(".").lower(), value)
        self._separate_pins()

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._values[key] = value = SETTINGS[key].kind.check(value)
        section, name = key.split(".")
        section = _as_spelt(self._document, section)
        if not isinstance(self._document.get(section), dict):
            self._document[section] = tomlkit.table()
        table: Any = self._document[section]
        table[_as_spelt(table, name)] = value
        self._save()

    @property
    def house_rules(self) -> HouseRules:
        rules = HouseRules(tuple(self["rules.damage"]))
        for option in OPTIONS:
            rules = rules.set(option.name, self[f"rules.{option.name}"])
        return rules

    @property
    def camera_sources(self) -> tuple[str, str]:
        return self["camera.source"], self["camera.right_source"]

    @property
    def optics(self) -> tuple[int, int, int]:
        return self["camera.focus_cm"], self["camera.exposure"], self["camera.mains_hz"]

    @property
    def stands(self) -> list[tuple[str, bool, int]]:
        """For the left and the right: which camera, whether it is mirrored, and its focus."""
        return [
            (self[f"{side}_camera"], self[f"{side}_mirrored"], self[f"{side}_webcam_focus"])
            for side in ("camera.left", "camera.right")
        ]

    def shares_lamp(self, cameras: int) -> bool:
        """Whether so many cameras make a one-stand build, where the settings leave that open."""
        return cameras < 2 and self["camera.right_source"].lower() == "second"

    @property
    def button_pins(self) -> dict[Button, int]:
        return {button: self[f"pins.{button.name.lower()}"] for button in Button}

    @property
    def lamp_pin(self) -> int | None:
        """The lamp's pin, unless it is 0 or a button has it."""
        pin: int = self["lamp.pin"]
        return None if pin in (0, *self.button_pins.values()) else pin

    @property
    def right_lamp_pin(self) -> int | None:
        """The second lamp's pin, unless it is 0, or a button or the first lamp has it."""
        pin: int = self["lamp.right_pin"]
        return None if pin in (0, self.lamp_pin, *self.button_pins.values()) else pin

    def close(self) -> None:
        """Finishes writing."""
        self.retry()
        self._writer.shutdown()

    def flush(self, seconds: float) -> None:
        """Waits for what is being written."""
        wait([self._writer.submit(lambda: None)], seconds)

    def keep_backup(self) -> None:
        self._save()

    def use_defaults(self) -> None:
        self._writer.submit(self._backup.give_up)
        self._read(tomlkit.parse(default_text()))
        self._save()

    @property
    def edits_in_words(self) -> str:
        return f"Changed outside the station: {'; '.join(self.edits)}." if self.edits else ""

    @property
    def is_file_readable(self) -> bool:
        """Whether the file that the backup stands in for could be used all the same."""
        return self._doubted is not None

    def use_file(self) -> None:
        assert self._doubted is not None
        self._writer.submit(self._backup.give_up)
        self._read(self._parse(self._doubted))
        self._save()

    def retry(self) -> None:
        if self.failure:
            self._writer.submit(self._write, self._unsaved)

    def _save(self) -> None:
        self._unsaved = self._document.as_string()
        self.is_on_backup = False
        if not self._is_read_only:
            self._writer.submit(self._write, self._unsaved)

    def _open(self) -> None:
        copy = self._backup.read()
        if not os.path.exists(self.path) and not _document_in(copy):
            self._read(tomlkit.parse(default_text()))
            self._save()
            return
        try:
            text = read_text(self.path, LIMIT_MB).replace("\xa0", " ")
            if damage := self._backup.damage_in(text, copy):
                self._open_damaged(text, damage, _document_in(copy))
            else:
                # On most starts the two are the same, and there is nothing to compare.
                self._open_whole(text, None if text == copy else _document_in(copy))
        except RecordError as error:
            self._fall_back(str(error), _document_in(copy))
        except (TOMLKitError, RecursionError) as error:
            self._fall_back(f"{self.path} is not valid TOML ({error}).", _document_in(copy))

    def _open_whole(self, text: str, backup: tomlkit.TOMLDocument | None) -> None:
        if backup:
            self._read(backup)
            before = self._values
            was_sound = not self.problems
            self.problems = []
        self._read(self._parse(text))
        if backup and self.problems:
            self._spares_backup = was_sound
        elif backup:
            changed = (key for key in SETTINGS if self[key] != before[key])
            self.edits = [f"{key} is {_as_toml(self[key])}" for key in changed]
        if not (self.problems or self._is_read_only):
            self._writer.submit(self._backup.keep, text)

    def _open_damaged(self, text: str, damage: str, backup: tomlkit.TOMLDocument | None) -> None:
        if not backup:
            self._read(self._parse(text))
            self.problems.insert(0, f"{self.path} {damage}, and has no backup: check each setting.")
            return
        with suppress(TOMLKitError, RecursionError):
            self._doubted = text if self._parse(text) else None
        self._fall_back(f"{self.path} {damage}.", backup)

    def _fall_back(self, problem: str, backup: tomlkit.TOMLDocument | None) -> None:
        self._keep_original = True
        self.is_on_backup = backup is not None
        in_use = "Its backup is" if backup else "The default settings are"
        self.problems = [f"{problem} {in_use} in use."]
        self._read(backup or tomlkit.parse(default_text()))

    def _parse(self, text: str) -> tomlkit.TOMLDocument:
        """Parses the file so that one mistyped line costs only its own setting."""
        lines = text.split("\n")
        problems: list[str] = []

        def leave_out(place: int, problem: str) -> None:
            problems.append(f"{self.path}, line {place + 1}: {problem}")
            lines[place] = f"# {lines[place]}"

        table = ""
        seen = set()
        for place, line in enumerate(lines):
            if heading := re.match(r"\s*\[\s*(\w+)\s*\]", line):
                table = heading[1]
            elif entry := re.match(r"\s*(\w+)\s*=", line):
                if (key := f"{table}.{entry[1]}".lower()) in seen:
                    leave_out(place, f"{key} is set twice; the first stands.")
                seen.add(key)
        while True:
            try:
                document = tomlkit.parse("\n".join(lines))
            except ParseError as error:
                place = min(error.line, len(lines)) - 1
                if "=" not in lines[place] or lines[place].startswith("#") or len(problems) >= 10:
                    raise
                key = quoted(lines[place].split("=")[0].strip())
                leave_out(place, f"{key} is not valid TOML; using its default.")
            else:
                self.problems += problems
                return document

    def _take(self, key: str, value: Any) -> None:
        if key not in SETTINGS:
            alike = get_close_matches(key, SETTINGS, 1, 0.5)
            ending = f"; did you mean {alike[0]}?" if alike else "."
            self.problems.append(f"{self.path}: {quoted(key)} is not a setting{ending}")
            return
        try:
            self._values[key] = SETTINGS[key].kind.check(value)
        except ValueError as error:
            self._refuse(key, str(error))

    def _refuse(self, key: str, must_be: str) -> None:
        self._values[key] = SETTINGS[key].default
        default = _as_toml(SETTINGS[key].default)
        self.problems.append(f"{self.path}: {key} must be {must_be}; using {default}.")

    def _separate_pins(self) -> None:
        def clashes(key: str) -> bool:
            is_shared = [self[other] for other in _PIN_KEYS].count(self[key]) > 1
            return is_shared and self[key] != SETTINGS[key].default

        while clashing := list(filter(clashes, _PIN_KEYS)):
            self._refuse(clashing[-1], "a pin that no other button uses")

    def _write(self, text: str) -> None:
        try:
            if self._keep_original:
                set_aside(self.path)
                self._keep_original = False
            self.path.parent.mkdir(parents=True, exist_ok=True)
            save_text(self.path, text)
        except OSError as error:
            self.failure = error.strerror
        else:
            self.failure = None
            if not self._spares_backup:
                self._backup.keep(text)


def _document_in(backup: str) -> tomlkit.TOMLDocument | None:
    with suppress(TOMLKitError, RecursionError):
        return tomlkit.parse(backup) or None
    return None


def _as_toml(value: Any) -> str:
    return tomlkit.item(value).as_string()


def _as_spelt(table: Any, name: str) -> str:
    return next((key for key in table if key.lower() == name), name)
