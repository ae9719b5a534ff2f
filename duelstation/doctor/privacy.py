"""Takes the players' names, the PIN and the hotspot's password out of what goes in a report."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from duelstation.evening import Evening
from duelstation.games.huckster.limits import STAND_IN_NAMES
from duelstation.settings import Settings
from duelstation.system import network
from duelstation.system.keys import KEYS_NAME, stored_pin

MASK = "[hidden]"
_QUOTED = re.compile(r"""(?<!\w)["'].*["']""")  # from the first quotation mark to the last
_LOG_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")
_CODE_PLACE = re.compile(r'\s+File "[^"]*", line \d+')
_EXCEPTION = re.compile(r"[\w.]*([Ee]rror|Exception|Iteration)\b")
_RULES_WORDS = re.compile(r"(?<=cannot be replayed\.).*")


class Censor:
    """Masks whole words. `secrets` are masked even inside a word."""

    def __init__(self, names: Iterable[str], secrets: Iterable[str]) -> None:
        names = set(names) - STAND_IN_NAMES
        # Someone called Calamity Jo may be just Calamity in a file's name.
        words = {word for name in names for word in name.split() if word[0].isupper()}
        self._names = sorted(names | (words - {"The"}), key=len, reverse=True)
        self._secrets = list(secrets)

    def text(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        lower_case = text.lower()
        for name in self._names:
            if name and name.lower() in lower_case:
                whole_word = rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
                text = re.sub(whole_word, MASK, text, flags=re.IGNORECASE)
        return text

    def log(self, log: str) -> str:
        """The log may name someone whom the station has forgotten, so more than names must go."""
        return self.text("".join(f"{line}\n" for line in _without_users_words(log)))


def without_quotations(line: str) -> str:
    """Messages put whatever a user typed in quotation marks."""
    return _QUOTED.sub(MASK, line)


def _without_users_words(log: str) -> Iterator[str]:
    """A fault keeps its kind and its place in the code, but not what it said."""
    in_traceback = False
    for line in log.splitlines():
        in_traceback = line.startswith("Traceback") or (in_traceback and not _LOG_TIME.match(line))
        if line.startswith("Traceback") or _CODE_PLACE.match(line):
            yield line
        elif not in_traceback:
            yield _RULES_WORDS.sub(f" {MASK}", without_quotations(line))
        elif kind := _EXCEPTION.match(line):
            yield f"{kind[0]}: {MASK}"


def known_names(evening: Evening | None, settings: Settings) -> Iterator[str]:
    """Everyone in the settings, the roster, the adventure, a queue or any stored game."""
    yield from (settings["duel.left"], settings["duel.right"], *settings["duel.names"])
    if evening is None:
        return
    yield from (player.name for player in evening.roster.players)
    yield from (part.name for part in evening.adventure.parts.values())
    for challenge in evening.queue.waiting:
        yield from challenge.players
    for entry in evening.history.entries():
        yield from entry.players
        yield from (name for names in entry.namings() for name in names)
        if not entry.players:  # a story's are known only by replaying it
            yield from entry.result.names


def known_secrets(data: Path) -> list[str]:
    hotspot = network.hotspot()
    secrets = [stored_pin(data / KEYS_NAME), hotspot.password if hotspot else None]
    return [secret for secret in secrets if secret]
