"""A fight that is still being set up, and the opening lines that it becomes."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from duelstation.evening import Challenge, Player, name_key
from duelstation.evening.adventure import Foe
from duelstation.games.huckster import FIGHT, Fight, HouseRules, Telling, starting_cards
from duelstation.games.huckster.limits import MAX_CARDS, MAX_NAME, PLAYER_NAMES, STAND_IN_NAMES
from duelstation.record import Action
from duelstation.session.core import Core
from duelstation.settings import Settings


@dataclass
class Entrant:
    name: str
    cards: int = 52  # jokers aside
    talent: str | None = None
    is_from_roster: bool = False

    @classmethod
    def of(cls, player: Player, usual_cards: int) -> "Entrant":
        deck = player.deck if isinstance(player.deck, int) else usual_cards
        return cls(player.name, deck, player.talent, True)

    @property
    def decks(self) -> int:
        return math.ceil(self.cards / 52)

    def set_decks(self, decks: int) -> None:
        self.cards = 52 * decks


@dataclass
class Draft:
    players: list[Entrant]
    foe: Entrant | None = None
    hide_name: bool = False
    hide_count: bool = False
    telling: Telling = Telling()
    hit_percents: tuple[int, int] | None = None  # the party's and the foe's, if not the usual
    is_practice: bool = False
    challenge: Challenge | None = None
    usual_cards: int = 52  # for a player whose count the roster does not give

    @classmethod
    def duel(cls, core: Core) -> "Draft":
        settings = core.settings

        def entrant(side: str) -> Entrant:
            cards = settings[f"duel.{side}_cards"]
            talent = settings[f"duel.{side}_talent"]
            name = core.evening.roster.todays_name(settings[f"duel.{side}"])
            return Entrant(name, cards, None if talent == "none" else talent)

        left, right = entrant("left"), entrant("right")
        if left.name == right.name:
            right.name = "Right" if left.name != "Right" else "Left"
        return cls([left, right], usual_cards=_shared_cards(settings))

    @classmethod
    def answering(cls, core: Core, challenge: Challenge) -> "Draft":
        draft = cls.of(core, challenge.players, challenge.foe)
        draft.challenge = challenge
        return draft

    @classmethod
    def of(cls, core: Core, names: Sequence[str], foe_id: str = "") -> "Draft":
        """A duel between these two; or these against one of the adventure's foes."""
        roster = core.evening.roster
        players = (roster.find(name) or Player(name) for name in map(roster.todays_name, names))
        cards = _shared_cards(core.settings)
        draft = cls([Entrant.of(player, cards) for player in players], usual_cards=cards)
        if foe_id:
            draft.set_foe(core, core.evening.adventure.foe(foe_id))
            draft.telling = core.evening.adventure.telling_of(foe_id)
            draft.challenge = core.evening.queue.fight_of([p.name for p in draft.players], foe_id)
        return draft

    @classmethod
    def practice(cls) -> "Draft":
        return cls([Entrant("Left"), Entrant("Right")], is_practice=True)

    @classmethod
    def monster(cls) -> "Draft":
        return cls([Entrant(PLAYER_NAMES[0])], Entrant("Monster"), hide_name=True)

    @classmethod
    def boss(cls) -> "Draft":
        return cls([Entrant(name) for name in PLAYER_NAMES[:3]], Entrant("Boss", 3 * 52))

    @property
    def entrants(self) -> list[Entrant]:
        return self.players + ([self.foe] if self.foe else [])

    def set_foe(self, core: Core, foe: Foe) -> None:
        # A player's double must not be taken for them, in the fight or by a later correction.
        keys = {name_key(player.name) for player in self.players}
        is_a_double = name_key(foe.name) in keys or core.evening.roster.find(foe.name)
        name = f"{foe.name[: MAX_NAME - 6]} (foe)" if is_a_double else foe.name
        self.foe = Entrant(name, foe.cards or 52 * len(self.players))
        self.hide_name = True
        self.hide_count = foe.secret_count
        usual = core.settings["duel.hit_rate"] / 100
        party, own = (usual if rate is None else rate for rate in (foe.struck_rate, foe.hit_rate))
        self.hit_percents = round(100 * party), round(100 * own)

    def swap_sides(self) -> None:
        self.players.reverse()
        for entrant in self.players:
            entrant.name = {"Left": "Right", "Right": "Left"}.get(entrant.name, entrant.name)

    def resize(self, players: int) -> None:
        taken = {entrant.name for entrant in self.entrants}
        spare = [Entrant(name) for name in PLAYER_NAMES if name not in taken]
        self.players = (self.players + spare)[:players]

    def preview(self, core: Core) -> Fight:
        return reduce(Fight.apply, self._set_up(core), Fight())

    def usual_paces(self, core: Core) -> tuple[int, Player | None]:
        """The paces to offer, and any player whose skill suggests them."""
        suggestion = core.evening.roster.suggested_paces(player.name for player in self.players)
        return suggestion or (core.settings["duel.paces"], None)

    def opening(self, core: Core, paces: int) -> list[Action]:
        return [*self._set_up(core), Action.of("paces", paces)]

    def begin(self, core: Core, paces: int) -> None:
        challenge = self.challenge.id if self.challenge else None
        core.begin(FIGHT.name, self.opening(core, paces), self.is_practice, challenge)

    def _set_up(self, core: Core) -> list[Action]:
        """Its first lines, under the house rules and the wounds that stand now."""
        rules = HouseRules() if self.is_practice else core.settings.house_rules
        wounds = core.games.wounds() if rules.has("wounds") else Counter[str]()
        carried = {name_key(name): cards for name, cards in wounds.items()}
        lines = (rules.against_a_foe() if self.foe else rules).actions()
        for entrant in self.entrants:
            name = entrant.name
            talent = entrant.talent if rules.has("talents") else None
            decks = entrant.decks if entrant is self.foe else 1
            jokers = (rules.deck_size - 52) * decks + (1 if talent == "wild" else 0)
            cards = min(MAX_CARDS, entrant.cards + jokers)
            if entrant is self.foe:
                lines.append(Action.of("boss", name, cards, f"decks={decks}"))
            else:
                wounded = 0 if name in STAND_IN_NAMES else carried.get(name_key(name), 0)
                lines.append(Action.of("fighter", name, starting_cards(cards, wounded)))
            if talent:
                lines.append(Action.of("talent", name, talent))
        if self.foe and self.hide_name:
            lines.append(Action.of("hide", self.foe.name, "name"))
        if self.foe and self.hide_count:
            lines.append(Action.of("hide", self.foe.name, "count"))
        if self.hit_percents:
            lines.append(Action.of("hit_rates", *self.hit_percents))
        return lines + self.telling.actions()


def _shared_cards(settings: Settings) -> int:
    """The evening's deck size: one that both sides share, since a handicap was for one pair."""
    left, right = settings["duel.left_cards"], settings["duel.right_cards"]
    return int(left) if left == right else 52
