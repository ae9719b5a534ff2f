"""Keeps a few seconds of each hand that the referee corrected, or that the camera never locked."""

import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from duelstation.cards import DECK, Wanted
from duelstation.journal import Journal
from duelstation.record import UNDO, VOID
from duelstation.session.camera.cameras import Sight, Source
from duelstation.session.camera.kept_videos import FRAMES_A_SECOND, KeptVideos, jpeg_of
from duelstation.session.core import Match
from duelstation.session.play.game_mode import GameMode
from duelstation.vision import WAITING_HINT, Array

_SECONDS = 4
_SECONDS_AFTER_LOCK = 1.0  # a quick lock has had too few frames for `watch` to lock on too


class _Showing:
    """One wait for cards, and its latest frames, as JPEGs to save memory."""

    def __init__(self, game: GameMode[Any], source: Source, wanted: Wanted) -> None:
        self.source = source
        self.cards_due = wanted.cards
        self.depth = game.match.latest.depth
        self.line = len(game.match.lines) + 1
        # The verbs by which the referee gives these cards instead: by keying, or by stepping.
        self.answers = {game.camera_prompt.take(DECK[:1], frozenset()).verb, "hand"}
        self.frames: deque[Future[Array]] = deque(maxlen=_SECONDS * FRAMES_A_SECOND)
        self.last_number = -1
        self.next_at = -math.inf
        self.ends_at = math.inf
        self.most_cards = 0
        self.fullest: list[Future[Array]] = []  # up to the last moment with that many in view

    def note(self, sight: Sight) -> None:
        """A player may give up and lower the hand long before the referee steps in."""
        cards = len(sight.reading.seen) if sight.hint not in ("", WAITING_HINT) else 0
        if cards and cards >= self.most_cards:
            self.most_cards = cards
            self.fullest = list(self.frames)


class Recorder:
    """Follows the game in play. Frames stay in memory unless their hand goes wrong."""

    def __init__(self, videos: KeptVideos, journal: Journal) -> None:
        self._videos = videos
        self._journal = journal
        self._encoder = ThreadPoolExecutor(1, "recorder")
        self._match: Match | None = None
        self._lines_judged = 0
        self._were_cards_due = False
        self._waiting: _Showing | None = None
        self._locked: _Showing | None = None  # the latest that was read, which may yet be corrected

    def follow(self, game: GameMode[Any] | None, sight: Sight | None, now: float) -> None:
        """`sight` answers the request that stood before this turn. With no game, all is dropped."""
        match = game.match if game and not game.match.is_practice else None
        if match is not self._match:
            self._match = match
            self._waiting = self._locked = None
            self._lines_judged = len(match.lines) if match else 0
        if game is None or match is None:
            return
        if self._lines_judged < len(match.lines):
            self._judge(match, sight, now)
        elif self._waiting and sight:
            self._waiting.note(sight)
        request = game.camera_request()
        self._were_cards_due = game.cards_to_read() is not None
        watched = self._waiting.source if self._waiting else None
        if request and request.wanted and request.source is not watched:
            self._waiting = _Showing(game, request.source, request.wanted)
        for showing in self._waiting, self._locked:
            if showing and showing.next_at <= now < showing.ends_at:
                self._take_frame(showing, now)

    def close(self) -> None:
        self._encoder.shutdown()

    def _judge(self, match: Match, sight: Sight | None, now: float) -> None:
        """Decides what the game's newest lines say of the camera."""
        waiting, self._waiting = self._waiting, None
        verbs = {line.partition(" ")[0] for line in match.lines[self._lines_judged :]}
        self._lines_judged = len(match.lines)
        if VOID.verb in verbs:
            return
        if UNDO.verb in verbs:
            if self._locked and match.latest.depth <= self._locked.depth:
                self._keep(match, self._locked, "corrected", list(self._locked.frames))
        elif waiting and sight and sight.locked:
            self._locked = waiting
            waiting.ends_at = now + _SECONDS_AFTER_LOCK
        elif waiting:
            # A miss needs no hand, so a call alone is no sign of trouble.
            if waiting.fullest or verbs & waiting.answers:
                self._keep(match, waiting, "never-locked", waiting.fullest or list(waiting.frames))
        elif self._locked and verbs & self._locked.answers and not self._were_cards_due:
            self._keep(match, self._locked, "corrected", list(self._locked.frames))

    def _keep(self, match: Match, showing: _Showing, why: str, frames: list[Future[Array]]) -> None:
        self._locked = None
        if frames:
            where = f"game-{self._journal.contents.games[match.id].number}-line-{showing.line}"
            self._videos.keep(f"{why}-{showing.cards_due}-cards-{where}", frames)

    def _take_frame(self, showing: _Showing, now: float) -> None:
        latest = showing.source.latest
        is_behind = showing.frames and not showing.frames[-1].done()
        if latest and latest.number != showing.last_number and not is_behind:
            showing.last_number = latest.number
            showing.next_at = max(now, showing.next_at + 1 / FRAMES_A_SECOND)
            showing.frames.append(self._encoder.submit(jpeg_of, latest.picture))
