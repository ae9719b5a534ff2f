"""A fight that is still being set up, and the opening lines that it becomes."""

from collections import Counter
from dataclasses import dataclass

from duelstation.evening import Challenge, Player, Roster, name_key
from duelstation.games.huckster import HouseRules, starting_cards
from duelstation.games.huckster.limits import MAX_CARDS, PLAYER_NAMES, STAND_IN_NAMES
from duelstation.record import Action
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
        return -(-self.cards // 52)


@dataclass
class Draft:
    players: list[Entrant]
    foe: Entrant | None = None
    hide_name: bool = False
    hide_count: bool = False
    is_practice: bool = False
    challenge: Challenge | None = None
    usual_cards: int = 52  # for a player whose count the roster does not give

    @classmethod
    def duel(cls, settings: Settings) -> "Draft":
        def entrant(side: str) -> Entrant:
            name, cards, talent = (
                settings[f"duel.{side}{end}"] for end in ("", "_cards", "_talent")
            )
            return Entrant(name, cards, None if talent == "none" else talent)

        left, right = entrant("left"), entrant("right")
        if left.name == right.name:
            right.name = "Right" if left.name != "Right" else "Left"
        return cls([left, right], usual_cards=_shared_cards(settings))

    @classmethod
    def answering(cls, challenge: Challenge, roster: Roster, settings: Settings) -> "Draft":
        players = (roster.find(name) or Player(name) for name in (challenge.left, challenge.right))
        cards = _shared_cards(settings)
        entrants = [Entrant.of(player, cards) for player in players]
        return cls(entrants, challenge=challenge, usual_cards=cards)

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

    def swap_sides(self) -> None:
        self.players.reverse()
        for entrant in self.players:
            entrant.name = {"Left": "Right", "Right": "Left"}.get(entrant.name, entrant.name)

    def resize(self, players: int) -> None:
        taken = {entrant.name for entrant in self.entrants}
        spare = [Entrant(name) for name in PLAYER_NAMES if name not in taken]
        self.players = (self.players + spare)[:players]

    def opening(self, rules: HouseRules, wounds: Counter[str]) -> list[Action]:
        lines, carried = rules.actions(), {name_key(name): n for name, n in wounds.items()}
        for entrant in self.entrants:
            talent = entrant.talent if rules.has("talents") else None
            decks = entrant.decks if entrant is self.foe else 1
            cards = min(
                MAX_CARDS, entrant.cards + (rules.deck_size - 52) * decks + (talent == "wild")
            )
            if entrant is self.foe:
                lines.append(Action.of("boss", entrant.name, cards, f"decks={decks}"))
            else:
                wounded = carried.get(name_key(entrant.name), 0) * (
                    entrant.name not in STAND_IN_NAMES
                )
                lines.append(Action.of("fighter", entrant.name, starting_cards(cards, wounded)))
            lines += [Action.of("talent", entrant.name, talent)] if talent else []
        for what, hidden in (("name", self.hide_name), ("count", self.hide_count)):
            lines += [Action.of("hide", self.foe.name, what)] if self.foe and hidden else []
        return lines


def _shared_cards(settings: Settings) -> int:
    """A deck size that both sides share is the evening's; a handicap was for one pair."""
    left, right = settings["duel.left_cards"], settings["duel.right_cards"]
    return int(left) if left == right else 52
