"""What all games in play share: acting, undoing, and taking the camera's proposals."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from duelstation.cards import Card, Wanted
from duelstation.devices.buttons import Button
from duelstation.errors import DuelstationError
from duelstation.evening import KnownPack
from duelstation.games.events import Event, EventKind
from duelstation.games.spec import GamePrompt
from duelstation.games.spoken import FreeText
from duelstation.record import UNDO, VOID, Action
from duelstation.session.camera.cameras import CameraRequest, Sight, Source
from duelstation.session.core import Core, Match, Step
from duelstation.session.modes import CardEntry, Control, Controls, Mode
from duelstation.session.play.dealer import PracticeCamera
from duelstation.session.play.hints import UNTAUGHT, Hints, without_count
from duelstation.session.view import DARK, Cue, Glows, Show

P = TypeVar("P", bound=GamePrompt)


class GameMode(Mode, Generic[P]):
    """A game in play. Each subclass turns presses into actions for one kind of prompt."""

    is_quiet = True

    def __init__(self, core: Core, match: Match) -> None:
        self.core = core
        self.match = match
        self.practice_camera = PracticeCamera(core.machine.draw_hand) if match.is_practice else None
        self.cue = Cue()
        self._fresh_reads = 0
        self._hints = Hints()

    @property
    def prompt(self) -> P:
        return cast(P, self.match.latest.prompt)

    def act(self, action: Action) -> None:
        self.match.act(action)

    def events_of(self, step: Step) -> list[Event]:
        """What to announce, now that this step is saved."""
        return step.events()

    def show(self) -> Show:
        shown = self.match.shown.prompt
        packs = {owner: self.pack_of(name) for owner, name in shown.owners().items()}
        has_camera = self.camera() is not None
        return Show(self.cue, has_camera, pack=self.pack_of(shown.shower), packs=packs)

    def pack_of(self, name: str) -> KnownPack:
        """A player's own, or else the house's. No game stores it, so it can change in mid-play."""
        evening = self.core.evening
        player = evening.roster.find(evening.roster.todays_name(name))
        if player and player.pack and not self.match.is_practice:
            return evening.packs.find(player.pack)
        return evening.packs.by_rule(self.prompt.deck or self.core.settings["rules.deck"])

    def undo(self) -> None:
        if self.prompt.is_over and not self.match.is_practice:
            self.core.check_free(self.match)
        self.core.cameras.dismiss()
        self.act(UNDO)

    def take(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        """Gives the game cards that were read or keyed."""
        self.give_hand(self.prompt.take(cards, unsure))

    def give_hand(self, action: Action) -> None:
        """Gives the game the hand that was meant, and not a step on the way to it."""
        self.act(action)

    def take_read(self, cards: Sequence[Card], unsure: frozenset[int] = frozenset()) -> None:
        """Answers the camera's proposal."""
        self.take(cards, unsure)

    def read_afresh(self) -> None:
        """Drops whatever the camera proposes. The cards in view must leave it before they count."""
        self._fresh_reads += 1
        self.core.cameras.dismiss()

    def key_cards(self, title: str) -> None:
        if wanted := self.prompt.cards:
            places = self.prompt.stand_in_count or wanted.cards
            pack = self.pack_of(self.prompt.shower)
            self.stack.open(CardEntry(title, wanted, places, pack, self.take))

    def hand_controls(self) -> Controls:
        """PLUS and MINUS, which step the hand over the camera's reading or without one."""
        better = Control("better hand", partial(self.step_hand, 1))
        worse = Control("worse hand", partial(self.step_hand, -1))
        return {Button.PLUS: better, Button.MINUS: worse}

    def step_hand(self, step: int) -> None:
        if action := self.prompt.step_hand(step):
            self.act(action)
        else:
            self.stack.refuse(f"There is no {'better' if step > 0 else 'lower'} hand.")

    def finish(self) -> None:
        self.core.games.close(self.match)
        self.core.cameras.dismiss()
        self.close()

    def leave(self) -> None:
        """Finishes the game, and closes the menus that set it up."""
        self.finish()
        self.stack.go_home()

    def play_another(self, opening: list[Action]) -> None:
        """Begins a game of the same kind."""
        opening = self.core.games.under_todays_names(self.match, opening)
        self.core.begin(self.match.spec.name, opening, self.match.is_practice)

    def abandon(self) -> None:
        self.act(VOID)
        self.finish()

    @property
    def camera_prompt(self) -> P:
        """The prompt that the camera answers."""
        return self.prompt

    @property
    def camera_pack(self) -> KnownPack:
        return self.pack_of(self.camera_prompt.shower)

    def camera(self) -> Source | None:
        return self.camera_at_stand() if self.camera_pack.for_reader else None

    @property
    def is_pack_untaught(self) -> bool:
        """Whether nothing else keeps the camera from reading the cards that are due."""
        return self.camera_pack.for_reader is None and self.camera_at_stand() is not None

    def camera_at_stand(self) -> Source | None:
        side = self.camera_prompt.camera_side
        if side is None:
            return None
        return self.practice_camera or self.core.cameras.working(side)

    def cards_to_read(self) -> Wanted | None:
        return None if self.prompt.is_over else self.prompt.cards

    @property
    def camera_moment(self) -> Hashable:
        """The camera proposes one hand for each of these."""
        return self.match.latest, self._fresh_reads

    def camera_request(self) -> CameraRequest | None:
        camera = self.camera()
        pack = self.camera_pack.for_reader
        if camera and pack:
            return CameraRequest(camera, self.camera_moment, self.cards_to_read(), pack)
        return None

    def sight(self) -> Sight | None:
        sight = self.core.cameras.answer_to(self.camera_request())
        if sight and self.camera_prompt.stand_in_count:
            return sight._replace(hint=without_count(sight.hint))
        return sight

    def last_sight(self) -> Sight | None:
        """This camera's latest, even for an older request, so that a preview never flickers."""
        sight = self.core.cameras.sight
        return sight if sight and sight.request.source is self.camera() else None

    def tick(self) -> Hashable:
        sight = self.sight()
        if sight and sight.locked:
            self._hints.note_lock()
            try:
                self.take_read(*sight.locked)
            except DuelstationError as error:
                self.read_afresh()
                self.stack.announce(self.refusal(error))
        elif self.is_by_ear:
            self._give_hints(sight)
        return None

    def refusal(self, error: DuelstationError) -> Event:
        words = self.prompt.masked(str(error))
        speech = (FreeText(words, "That cannot be done now."),) if self.is_by_ear else ()
        return Event(EventKind.REFUSED, words, speech)

    def _is_waiting_for_cards(self) -> bool:
        return self.cards_to_read() is not None

    def _give_hints(self, sight: Sight | None) -> None:
        working = sum(feed.latest is not None for feed in self.core.cameras.feeds)
        if (news := self._hints.camera_news(working)) and not self.prompt.is_over:
            self.stack.say(*news)
        hint = ""
        if self._is_waiting_for_cards():
            hint = UNTAUGHT if self.is_pack_untaught else self._hints.hint_in(sight)
        if phrase := self._hints.due(hint, self.match.latest, self.stack.clock()):
            self.stack.announce(Event(EventKind.HINTED, speech=(phrase,)))

    def is_saving(self) -> bool:
        return not (self.match.is_settled or self.match.is_practice)

    def lamps(self) -> Glows:
        return DARK

    def warning(self) -> str:
        # A failure has its own warning.
        if self.match.is_unsaved and not self.core.games.is_failing:
            return "UNSAVED: the last actions are not on disk yet."
        return self.game_warning() or self._pack_warning()

    def game_warning(self) -> str:
        return self.match.shown.view.warning if self.match.shown.view else ""

    def _pack_warning(self) -> str:
        if self.is_pack_untaught:
            return f"The camera needs the pack {self.camera_pack.name} taught: see Station > Packs."
        return ""

    def on_close(self) -> None:
        if self.practice_camera:
            self.core.cameras.forget(self.practice_camera)
