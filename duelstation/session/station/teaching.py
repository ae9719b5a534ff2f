"""Teaching at a stand: the station names a card, learns it when it is shown, and names the next."""

import math
from collections.abc import Collection, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from duelstation.cards import BLACK_JOKER
from duelstation.devices.buttons import Button
from duelstation.errors import DuelstationError, counted
from duelstation.evening import KnownPack
from duelstation.games.events import Event, EventKind
from duelstation.games.spoken import FreeText, Speech
from duelstation.session.camera.cameras import CameraRequest, Sight
from duelstation.session.core import Core
from duelstation.session.modes import Callback, Control, Controls, Mode
from duelstation.session.station.syllabus import Subject, subjects_of
from duelstation.vision import Pack, TaughtCard, teaching

_PAUSE_SECONDS = 1.5  # after a press, so that the card in hand is not learnt under a passing name
_TROUBLE_SECONDS = 1.5
_SWAP_SECONDS = 5.0  # for which the card that was just learnt may stay in view
_BLINK_SECONDS = 1.0  # trouble that is gone for less is still there
_NO_CARDS = Pack("")
_PHRASES = {
    teaching.TOO_FAR: "Come closer.",
    teaching.TOO_DARK: "More light is needed.",
    teaching.COVERED: "The card is covered.",
    teaching.MISSHAPEN: "Hold it square to the camera, against something plain.",
    teaching.BLURRED: "The card is blurred.",
    teaching.MOVING: "Hold your cards still.",
    teaching.SEVERAL: "Show one card.",
    teaching.TWIN: "Shown before.",
}


class _Trouble(NamedTuple):
    due_at: float
    seen_at: float


class Teaching(Mode):
    """Asks for those of the `subjects` that the pack lacks, or for the one if there is only one.

    Each card is saved as it is learnt. One that looks just like another is its `twin`.
    """

    is_quiet = True

    def __init__(self, core: Core, name: str, subjects: Sequence[Subject]) -> None:
        self.title = f"Teaching {name}"
        self._core = core
        self._name = name
        self.subjects = subjects
        self.last: Subject | None = None  # that was learnt
        self._attempt = 0
        self._looks_from = -math.inf

    def on_open(self) -> None:
        # It resumes after the last card that it has, since any gap before that was skipped.
        lacking = self._lacking()
        last = max(set(range(len(self.subjects))).difference(lacking), default=-1)
        self._go_to(next((at for at in lacking if at > last), min(lacking, default=0)))

    @property
    def pack(self) -> KnownPack:
        return self._core.evening.packs.find(self._name)

    def camera_request(self) -> CameraRequest | None:
        feed = self._core.cameras.working()
        known = (self.pack.for_reader if self._minds_twins else None) or _NO_CARDS
        name = self.subject.name
        if name == str(BLACK_JOKER) and name not in self.pack.faces:
            name = "second joker"  # two jokers may be alike, so the first would pass for it
        moment = self, self._attempt, self._is_paused
        return CameraRequest(feed, moment, pack=known, learns=name) if feed else None

    def last_sight(self) -> Sight | None:
        """Even for an older request, so that the preview never flickers."""
        sight = self._core.cameras.sight
        return sight if sight and sight.request.source is self._core.cameras.working() else None

    def tick(self) -> Hashable:
        if not self._is_paused and (sight := self._core.cameras.answer_to(self.camera_request())):
            if sight.lesson.card:
                self._store(sight.lesson.card)
            else:
                self._note(sight.lesson)
        return self._attempt, self.advice

    def controls(self) -> Controls:
        controls = {
            Button.BACK: self.back("stop"),
            Button.NEXT: Control("skip this card", partial(self._pressed, self._go_on)),
        }
        if self._place:
            before = partial(self._go_to, self._place - 1)
            controls[Button.MINUS] = Control("card before", partial(self._pressed, before))
        if self.twin:
            again = partial(self._ask, self.twin)
            controls[Button.HIT] = Control("accept anyway", self._accept_twin)
            controls[Button.DODGE] = Control("teach that again", partial(self._pressed, again))
        return controls

    def spoken(self, just_said: Collection[EventKind]) -> Speech:
        return self.subject.speech

    @property
    def _is_paused(self) -> bool:
        return self.stack.clock() < self._looks_from

    def _lacking(self) -> list[int]:
        faces = self.pack.faces
        return [at for at, subject in enumerate(self.subjects) if subject.name not in faces]

    def _pressed(self, action: Callback) -> None:
        self._looks_from = self.stack.clock() + _PAUSE_SECONDS
        action()

    def _accept_twin(self) -> None:
        self._minds_twins = False

    def _go_to(self, place: int) -> None:
        self._place = place
        self._ask(self.subjects[place])

    def _ask(self, subject: Subject) -> None:
        self.subject = subject
        self.twin: Subject | None = None
        self._minds_twins = True
        self._attempt += 1
        self.advice = ""
        self._troubles: dict[tuple[str, str], _Trouble] = {}  # by hint and twin
        self._said: set[str] = set()
        # With no screen, the announcer adds what stands.
        speech = () if self.stack.is_unseen else subject.speech
        self.stack.announce(Event(EventKind.TOLD, speech=speech))

    def _go_on(self) -> None:
        if self.subject != self.subjects[self._place]:  # a twin was taught in between
            self._go_to(self._place)
        elif later := [at for at in self._lacking() if at > self._place]:
            self._go_to(later[0])
        else:
            self.close()
            words = f"{self._name} has {counted(len(self.pack.faces), 'card')}."
            self.stack.announce(Event(EventKind.COMPLETED, words))

    def _store(self, taught: TaughtCard) -> None:
        try:
            self._core.evening.packs.teach(self._name, [taught._replace(name=self.subject.name)])
        except DuelstationError as error:
            self.close()
            self.stack.read_out(str(error), EventKind.REFUSED)
        else:
            self.last = self.subject
            self.stack.announce(Event(EventKind.FOUND))
            self._go_on()

    def _note(self, lesson: teaching.Lesson) -> None:
        """Tells of trouble only if it lasts, though it may come and go, and says each kind once."""
        now = self.stack.clock()
        seen = lesson.hint, lesson.twin
        is_swapping = self.last is not None and lesson.twin == self.last.name
        due_at = now + (_SWAP_SECONDS if is_swapping else _TROUBLE_SECONDS)
        troubles = self._troubles
        if lesson.hint:
            troubles[seen] = troubles.get(seen, _Trouble(due_at, now))._replace(seen_at=now)
        for gone in [key for key in troubles if now > troubles[key].seen_at + _BLINK_SECONDS]:
            del troubles[gone]
        hint, twin = next((key for key in troubles if now >= troubles[key].due_at), ("", ""))
        self.twin = subjects_of(self.pack).get(twin) if twin else None
        self.advice = _PHRASES.get(hint, "")
        if self.twin:
            self.advice = f"That looks just like {self.twin.label}."
        if hint and hint not in self._said:
            self._said.add(hint)
            words = _PHRASES[hint]
            phrase = FreeText(words, "Show one card.") if hint == teaching.MISSHAPEN else words
            self.stack.announce(Event(EventKind.HINTED, speech=(phrase,)))
