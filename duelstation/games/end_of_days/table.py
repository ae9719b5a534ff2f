"""The rules of End of Days, which its editions share: a Survivor answers a Narrator's cards."""

from dataclasses import dataclass, field
from typing import Any

from duelstation.cards import DECK, RANKS, SUIT_NAMES, SUITS, Card
from duelstation.errors import in_a_row
from duelstation.games.story import (
    JOKERS,
    Board,
    Note,
    Option,
    Panel,
    Piece,
    Pile,
    Scene,
    Script,
    Seat,
    StagedTable,
    Trait,
)

PLAYERS, HINDRANCES = range(2, 8), 5
ROUNDS_A_DECK = 9  # 54 cards, six a round
_TOKENS, _ROUNDS = 3, 7
_ROLES = ("Survivor", "Narrator", "Terror")
_DIAMONDS = SUITS.index("d")


@dataclass(eq=False)
class Contestant:
    name: str
    theme: str = ""
    tokens: int = _TOKENS
    pile: Pile = field(default_factory=lambda: Pile(DECK))
    fate: str = ""  # once it has been told


class EndOfDays(StagedTable):
    look = "end_of_days"
    station_deals = has_dice = False

    def __init__(self) -> None:
        super().__init__()
        self.players: list[Contestant] = []
        self.seats: list[Contestant] = []  # the Survivor, the Narrator, then the Terrors
        self.active: Contestant | None = None
        self.round, self.rounds = 0, _ROUNDS
        self.leads: list[int] = []  # the Survivor's, in each of this round's hindrances
        self._winners: list[str] = []

    def play_round(self) -> Script[None]:
        raise NotImplementedError

    def tell_fates(self) -> Script[None]:
        yield from ()

    def gather(self, usual_rounds: int = _ROUNDS) -> Script[None]:
        if self.setup["rounds"] == "other":
            self.rounds = yield from self.number("rounds", range(1, 31), usual_rounds)
        self.players = [Contestant(name) for name in (yield from self.player_names(PLAYERS, 3))]
        for player in self.players:
            yield from self.pick_theme(player)
        self.seats = list(self.players)
        cast = [f"{player.name} ({player.theme})" for player in self.players]
        self.say("gathered", cast=in_a_row(cast))

    def pick_theme(self, player: Contestant) -> Script[None]:
        place, themes = self.players.index(player), self.text["themes"]
        ideas = themes[place:] + themes[:place]
        player.theme = yield from self.name("theme", ideas, name=player.name)

    def go_on(self) -> Script[None]:
        while self.round < self.rounds:
            self.bookmark()
            self.round += 1
            self.leads = []
            yield from self.play_round()
            self.pass_roles()
            if self.round % ROUNDS_A_DECK == 0:
                for player in self.players:
                    player.pile.shuffle_in()
        yield from self.tell_fates()
        self._end()

    def pass_roles(self) -> None:
        """The next player with tokens is the Survivor, who may be the same one again."""
        step = next((n for n, player in enumerate(self.seats) if n and player.tokens), 0)
        self.seats = self.seats[step:] + self.seats[:step]

    @property
    def roles(self) -> dict[str, str]:
        return {"survivor": self.seats[0].name, "narrator": self.seats[1].name}

    def play_card(self, verb: str, player: Contestant, number: int = 0) -> Script[Card]:
        self.active = player
        card = yield from self.draw(verb, player.pile, JOKERS, name=player.name, number=number)
        return (yield from self.lay_card(card, player))

    def lay_card(self, card: Card, player: Contestant) -> Script[Card]:
        """The card played, or the one that a joker is named as."""
        name = player.name
        if card.is_joker:
            ranks = [Option(rank, rank.replace("T", "10")) for rank in reversed(RANKS)]
            rank = yield from self.choose("joker_rank", ranks, name=name)
            suits = map(Option, SUITS, map(str.title, SUIT_NAMES))
            card = Card.parse(rank + (yield from self.choose("joker_suit", suits, name=name)))
        kind = self.text["suits"][card.suit].format(theme=player.theme)
        if player is not self.seats[0]:  # the Survivor always plays second
            self.clear_pieces()
            self.say("leads", name=name, kind=kind)
        self.say("played", card, name=name, kind=kind)
        self.say("answered" if player is self.seats[0] else "posed", card, name=name, kind=kind)
        return card

    def turn_up(self, terror: Contestant, suit: int) -> Script[bool]:
        """Whether a Terror's hidden card, turned up as proof, is of the suit."""
        self.active, fields = terror, {"name": terror.name, "suit": SUIT_NAMES[suit]}
        # A card that fails to match may be turned up again later, so it is not tracked.
        card = yield from self.draw("reveal", Pile(DECK), JOKERS, **fields)
        matches = card.is_joker or card.suit == suit
        self.say("revealed" if matches else "no_match", card, matches, **fields)
        if matches:
            self.track(terror.pile, card)
        return matches

    def fight_with_cards(self, terror: Contestant) -> Script[None]:
        attack = yield from self.play_card("attack", terror)
        verb = "answer" if len(self.leads) < HINDRANCES else "last_answer"
        answer = yield from self.play_card(verb, self.seats[0])
        self.settle_attack(terror, answer.rank - attack.rank)

    def announce_attack(self, terror: Contestant) -> None:
        paid, cards = self.stage.result, [piece for piece in self.stage.pieces if piece.card]
        self.stage = self.stage._replace(pieces=tuple(cards))
        self.say("terror", terror=terror.name, survivor=self.seats[0].name, paid=paid)

    def _score(self) -> tuple[int, int]:
        """The hindrances that the Survivor and the Narrator have won."""
        return sum(lead > 0 for lead in self.leads), sum(lead < 0 for lead in self.leads)

    def score_hindrance(self, lead: int) -> None:
        """`lead` is above 0 if the Survivor won it, and below if the Narrator did."""
        self.leads.append(lead)
        ahead, behind = self._score()
        winner = self.seats[0] if lead > 0 else self.seats[1]
        fields = {"name": winner.name, "ahead": ahead, "behind": behind}
        self.say("wins" if lead else "tie", None, True, **fields)
        ordinal = self.text["show"]["ordinals"]["words"][len(self.leads) - 1]
        outcome = "overcome" if lead > 0 else "hindered" if lead else "tied"
        self.say(outcome, None, False, ordinal=ordinal, **fields, **self.roles)

    def settle_hindrances(self) -> None:
        ahead, behind = self._score()
        self._settle("Hindrances", self.seats[1], ahead - behind, 1)
        self.say("score", ahead=ahead, behind=behind)

    def settle_attack(self, terror: Contestant, lead: int) -> None:
        outcome = "attack_beaten" if lead > 0 else "attack_won" if lead else "attack_tied"
        self.say(outcome, survivor=self.seats[0].name, terror=terror.name)
        self._settle("The attack", terror, lead, 2)

    def _settle(self, reason: str, other: Contestant, lead: int, stake: int) -> None:
        """Pays a stake between the Survivor and another. Nobody pays more than they have."""
        winner, loser = (self.seats[0], other) if lead > 0 else (other, self.seats[0])
        tokens = min(stake, loser.tokens) if lead else 0
        winner.tokens, loser.tokens = winner.tokens + tokens, loser.tokens - tokens
        names = {"winner": winner.name, "loser": loser.name}
        self.say("pays" if lead else "even", None, True, reason=reason, tokens=tokens, **names)
        cards = [piece for piece in self.stage.pieces if not piece.is_token]
        self.stage = self.stage._replace(pieces=(*cards, *[Piece(is_token=True)] * tokens))
        if lead:
            self.say(f"paid_{tokens}", None, False, reason=reason, **names)

    def _end(self) -> None:
        most = max(player.tokens for player in self.players)
        self._winners = [player.name for player in self.players if player.tokens == most]
        self.seats = []
        self.new_scene("ending")
        winners = {"names": ", ".join(self._winners), "all": in_a_row(self._winners)}
        verdict = f"{self._winners[0]} wins" if len(self._winners) == 1 else "A shared win"
        self.say("winners", None, True, tokens=most, verdict=verdict, **winners)
        for key, alive in (("survivors", True), ("fallen", False)):
            if names := [player.name for player in self.players if bool(player.tokens) == alive]:
                self.say(key, names=", ".join(names), all=in_a_row(names))

    def _role(self, player: Contestant) -> str:
        return _ROLES[min(2, self.seats.index(player))] if player in self.seats else ""

    def _panel(self, player: Contestant) -> Panel:
        role = self._role(player)
        detail = f"{role}\ndiamonds: {player.theme}".strip() if player.theme else role
        is_lit = player is self.active or player.name in self._winners
        has_fallen = bool(self._winners) and not player.tokens
        return Panel(player.name, str(player.tokens), detail, is_lit, has_fallen)

    def board(self) -> Board:
        panels = tuple(map(self._panel, self.players))
        if not self.round:
            return Board(panels=panels)
        done = self.round if self._winners else self.round - 1
        return Board(f"Round {self.round} of {self.rounds}", panels, track=(done, self.rounds))

    def scene(self, board: Board) -> Scene:
        seats = [
            Seat(
                player.name,
                player.fate or self._role(player),
                (Trait("Diamonds", player.theme),) if player.theme else (),
                tokens=player.tokens,
                is_active=panel.active,
                is_out=panel.out,
            )
            for player, panel in zip(self.players, board.panels, strict=True)
        ]
        meanings = [*self.text["suits"]]
        meanings[_DIAMONDS] = "own theme"
        notes = tuple(Note(meaning, suit=suit) for suit, meaning in enumerate(meanings))
        return super().scene(board)._replace(seats=tuple(seats), notes=notes)

    def report(self) -> dict[str, Any]:
        return {
            "tokens": {player.name: player.tokens for player in self.players},
            "round": self.round,
            "survivor": self.seats[0].name if self.seats else None,
            "narrator": self.seats[1].name if self.seats else None,
            "winners": list(self._winners),
        }
