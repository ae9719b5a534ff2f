"""The rules of End of Days, which its editions share: a Survivor answers a Narrator's cards."""

from dataclasses import dataclass, field
from typing import Any

from duelstation.cards import DECK, RANKS, SUIT_NAMES, SUITS, Card
from duelstation.errors import in_a_row
from duelstation.games import story
from duelstation.games.story import JOKERS, Note, Option, Piece, Pile, Scene, Script, Seat, Trait

PLAYERS = range(2, 8)
HINDRANCES = 5
_ROUNDS_A_DECK = 9  # 54 cards, six a round
_TOKENS = 3
_ROUNDS = 7
_ROLES = ("Survivor", "Narrator", "Terror")
_DIAMONDS = SUITS.index("d")


@dataclass(eq=False)
class Contestant:
    name: str
    theme: str = ""
    tokens: int = _TOKENS
    pile: Pile = field(default_factory=lambda: Pile(DECK))
    fall: str = ""  # how they last lost every token: died or escaped
    fate: str = ""  # once it has been told


def _by_lead(lead: int, ahead: str, level: str, behind: str) -> str:
    if lead == 0:
        return level
    return ahead if lead > 0 else behind


class EndOfDays(story.StagedTable):
    """The table of either edition. `active` is whoever the board has lit."""

    look = "end_of_days"
    station_deals = has_dice = False

    def __init__(self) -> None:
        super().__init__()
        self.players: list[Contestant] = []
        self.seats: list[Contestant] = []  # the Survivor, the Narrator, then the Terrors
        self.active: Contestant | None = None
        self.round = 0
        self.rounds = _ROUNDS
        self.leads: list[int] = []  # the Survivor's, in each of this round's hindrances
        self._paid = ""  # what this round's hindrances came to, in words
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
        cast = [f"{player.name} had “{player.theme}”" for player in self.players]
        self.say("gathered", cast=in_a_row(cast))

    def pick_theme(self, player: Contestant) -> Script[None]:
        place = self.players.index(player)
        ideas = self.text["themes"][place:] + self.text["themes"][:place]
        player.theme = yield from self.name("theme", ideas, name=player.name)

    def go_on(self) -> Script[None]:
        while self.round < self.rounds:
            self.bookmark()
            self.round += 1
            self.leads = []
            self.say("round_begins", number=self.round)
            yield from self.play_round()
            self.pass_roles()
            if self.are_decks_spent(self.round):
                for player in self.players:
                    player.pile.shuffle_in()
        yield from self.tell_fates()
        self._end()

    def are_decks_spent(self, rounds_played: int) -> bool:
        return rounds_played > 0 and rounds_played % _ROUNDS_A_DECK == 0

    def pass_roles(self) -> None:
        """The next player with tokens is the Survivor, who may be the same one again."""
        step = next((n for n, player in enumerate(self.seats) if n and player.tokens), 0)
        self.seats = self.seats[step:] + self.seats[:step]

    @property
    def survivor(self) -> Contestant:
        return self.seats[0]

    @property
    def narrator(self) -> Contestant:
        return self.seats[1]

    @property
    def roles(self) -> dict[str, Any]:
        """The fields for a line about this round."""
        return {"survivor": self.survivor.name, "narrator": self.narrator.name}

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
            suits = [*map(Option, SUITS, map(str.title, SUIT_NAMES))]
            card = Card.parse(rank + (yield from self.ask("joker_suit", suits, name=name)))
        kind = self.text["suits"][card.suit].format(theme=player.theme)
        if player is not self.survivor:  # the Survivor always plays second
            self.clear_pieces()
            self.say("leads", name=name, kind=kind)
        self.say("played", card, name=name, kind=kind)
        self.say("answered" if player is self.survivor else "posed", card, name=name, kind=kind)
        return card

    def turn_up(self, terror: Contestant, suit: int) -> Script[bool]:
        """Whether a Terror's hidden card, turned up as proof, is of the suit."""
        self.active = terror
        fields = {"name": terror.name, "suit": SUIT_NAMES[suit]}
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
        answer = yield from self.play_card(verb, self.survivor)
        self.settle_attack(terror, answer.rank - attack.rank)

    def announce_attack(self, terror: Contestant) -> None:
        self.restage(pieces=tuple(piece for piece in self.stage.pieces if piece.card))
        self.say("terror", terror=terror.name, survivor=self.survivor.name, paid=self._paid)

    def _score(self) -> tuple[int, int]:
        """The hindrances that the Survivor and the Narrator have won."""
        return sum(lead > 0 for lead in self.leads), sum(lead < 0 for lead in self.leads)

    def score_hindrance(self, lead: int) -> None:
        """`lead` is above 0 if the Survivor won it, and below if the Narrator did."""
        self.leads.append(lead)
        ahead, behind = self._score()
        winner = self.survivor if lead > 0 else self.narrator
        fields: dict[str, Any] = {"name": winner.name, "ahead": ahead, "behind": behind}
        self.say("wins" if lead else "tie", heading=True, **fields)
        ordinal = self.text["show"]["ordinals"]["words"][len(self.leads) - 1]
        outcome = _by_lead(lead, "overcome", "tied", "hindered")
        self.say(outcome, ordinal=ordinal, **fields, **self.roles)

    def settle_hindrances(self) -> None:
        ahead, behind = self._score()
        self._settle("won more hindrances", self.narrator, ahead - behind, 1)
        self._paid = self.stage.result
        self.say("score", ahead=ahead, behind=behind)

    def settle_attack(self, terror: Contestant, lead: int) -> None:
        outcome = _by_lead(lead, "attack_beaten", "attack_tied", "attack_won")
        self.say(outcome, survivor=self.survivor.name, terror=terror.name)
        self._settle("won the attack", terror, lead, 2)

    def _settle(self, feat: str, other: Contestant, lead: int, stake: int) -> None:
        """Pays a stake between the Survivor and another. Nobody pays more than they have."""
        winner, loser = (self.survivor, other) if lead > 0 else (other, self.survivor)
        tokens = min(stake, loser.tokens) if lead else 0
        winner.tokens += tokens
        loser.tokens -= tokens
        fields: dict[str, Any] = {"feat": feat, "winner": winner.name, "loser": loser.name}
        self.say("pays" if lead else "even", heading=True, tokens=tokens, **fields)
        cards = [piece for piece in self.stage.pieces if not piece.is_token]
        self.restage(pieces=(*cards, *[Piece(is_token=True)] * tokens))
        if lead:
            self.say(f"paid_{tokens}", **fields)

    def _end(self) -> None:
        most = max(player.tokens for player in self.players)
        self._winners = [player.name for player in self.players if player.tokens == most]
        self.seats = []
        self.new_scene("ending")
        verdict = f"{self._winners[0]} wins" if len(self._winners) == 1 else "A shared win"
        self.say("winners", heading=True, tokens=most, verdict=verdict, all=in_a_row(self._winners))
        for key, alive in (("survivors", True), ("fallen", False)):
            if those := [player.name for player in self.players if bool(player.tokens) == alive]:
                self.say(key, all=in_a_row(those))

    def _seat(self, player: Contestant) -> Seat:
        role = _ROLES[min(2, self.seats.index(player))] if player in self.seats else ""
        traits = (Trait("Diamonds", player.theme),) if player.theme else ()
        seat = Seat(player.name, player.fate or role, traits, tokens=player.tokens)
        is_lit = player is self.active or player.name in self._winners
        return seat._replace(is_active=is_lit, is_out=bool(self._winners) and not player.tokens)

    def scene(self) -> Scene:
        meanings = [*self.text["suits"]]
        meanings[_DIAMONDS] = "own theme"
        notes = tuple(Note(meaning, suit=suit) for suit, meaning in enumerate(meanings))
        seats = tuple(map(self._seat, self.players))
        if not self.round:
            return Scene(self.look, "", notes, seats, self.stage)
        status = f"Round {self.round} of {self.rounds}"
        done = self.round if self._winners else self.round - 1
        return Scene(self.look, status, notes, seats, self.stage, (done, self.rounds))

    def report(self) -> dict[str, Any]:
        return {
            "tokens": {player.name: player.tokens for player in self.players},
            "round": self.round,
            "survivor": self.survivor.name if self.seats else None,
            "narrator": self.narrator.name if self.seats else None,
            "winners": list(self._winners),
        }
