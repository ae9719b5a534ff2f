"""The script of End of Days: a Survivor answers a Narrator's cards, while Terrors lie in wait."""

from dataclasses import dataclass, field
from typing import Any

from duelstation.cards import DECK, RANKS, SUIT_NAMES, SUITS, Card
from duelstation.games.story import JOKERS, Board, Option, Panel, Pile, Script, Table

_TOKENS, _HINDRANCES, _ROUNDS = 3, 5, 7
_ROLES = ("Survivor", "Narrator", "Terror")
_ROUNDS_A_DECK = 9  # 54 cards, six a round


@dataclass(eq=False)
class _Player:
    name: str
    theme: str = ""
    tokens: int = _TOKENS
    pile: Pile = field(default_factory=lambda: Pile(DECK))


class EndOfDays(Table):
    station_deals = has_dice = False

    def __init__(self) -> None:
        super().__init__()
        self._players: list[_Player] = []
        self._seats: list[_Player] = []  # the Survivor, the Narrator, then the Terrors
        self._active: _Player | None = None
        self._round, self._rounds = 0, _ROUNDS
        self._winners: list[str] = []

    def play(self) -> Script[None]:
        yield from self.set_up()
        if self.setup["rounds"] == "other":
            self._rounds = yield from self.number("rounds", range(1, 31), _ROUNDS)
        self._players = [_Player(name) for name in (yield from self.player_names(range(2, 8), 3))]
        for place, player in enumerate(self._players):
            ideas = self.text["themes"][place:] + self.text["themes"][:place]
            player.theme = yield from self.name("theme", ideas, name=player.name)
        self._seats = list(self._players)
        while self._round < self._rounds:
            self._round += 1
            yield from self._play_round()
            step = next((n for n, player in enumerate(self._seats) if n and player.tokens), 0)
            self._seats = self._seats[step:] + self._seats[:step]
            if self._round % _ROUNDS_A_DECK == 0:
                for player in self._players:
                    player.pile.shuffle_in()
        self._end()

    def _play_round(self) -> Script[None]:
        survivor, narrator, *terrors = self._seats
        names = {"survivor": survivor.name, "narrator": narrator.name}
        self.new_scene("round", None, number=self._round, **names)
        yield from self.pause("scene", **names)
        ahead = behind = 0
        attacker = None
        for number in range(1, _HINDRANCES + 1):
            hindrance = yield from self._play_card("hinder", narrator, number)
            answer = yield from self._play_card("answer", survivor)
            ahead += int(answer.rank > hindrance.rank)
            behind += int(answer.rank < hindrance.rank)
            winner = survivor if answer.rank > hindrance.rank else narrator
            outcome = "tie" if answer.rank == hindrance.rank else "wins"
            self.say(outcome, None, True, name=winner.name, ahead=ahead, behind=behind)
            if attacker := (yield from self._find_attacker(terrors, answer.suit)):
                break
        self._settle("Hindrances", survivor, narrator, ahead - behind, 1)
        if attacker:
            attack = yield from self._play_card("attack", attacker)
            verb = "answer" if number < _HINDRANCES else "last_answer"
            answer = yield from self._play_card(verb, survivor)
            self._settle("The attack", survivor, attacker, answer.rank - attack.rank, 2)
        self._active = None
        yield from self.pause("told")

    def _play_card(self, verb: str, player: _Player, number: int = 0) -> Script[Card]:
        """The card played, or the one that a joker is named as."""
        self._active, name = player, player.name
        card = yield from self.draw(verb, player.pile, JOKERS, name=name, number=number)
        if card.is_joker:
            ranks = [Option(rank, rank.replace("T", "10")) for rank in reversed(RANKS)]
            rank = yield from self.choose("joker_rank", ranks, name=name)
            suits = map(Option, SUITS, map(str.title, SUIT_NAMES))
            card = Card.parse(rank + (yield from self.choose("joker_suit", suits, name=name)))
        kind = self.text["suits"][card.suit].format(theme=player.theme)
        self.say("played", card, name=name, kind=kind)
        return card

    def _find_attacker(self, terrors: list[_Player], suit: int) -> Script[_Player | None]:
        """The first willing Terror whose hidden card, turned up as proof, is of the suit."""
        for terror in terrors:
            self._active, fields = terror, {"name": terror.name, "suit": SUIT_NAMES[suit]}
            if (yield from self.agree(f"{self.setup['terrors']}_attack", **fields)):
                # A card that fails to match may be turned up again later, so it is not tracked.
                card = yield from self.draw("reveal", Pile(DECK), JOKERS, **fields)
                matches = card.is_joker or card.suit == suit
                self.say("revealed" if matches else "no_match", card, matches, **fields)
                if matches:
                    self.track(terror.pile, card)
                    return terror
        return None

    def _settle(self, reason: str, one: _Player, other: _Player, lead: int, stake: int) -> None:
        winner, loser = (one, other) if lead > 0 else (other, one)
        tokens = min(stake, loser.tokens) if lead else 0
        winner.tokens, loser.tokens = winner.tokens + tokens, loser.tokens - tokens
        names = {"winner": winner.name, "loser": loser.name}
        self.say("pays" if lead else "even", None, True, reason=reason, tokens=tokens, **names)

    def _end(self) -> None:
        most = max(player.tokens for player in self._players)
        self._winners = [player.name for player in self._players if player.tokens == most]
        self._seats = []
        self.new_scene("ending")
        self.say("winners", heading=True, names=", ".join(self._winners))
        for key, alive in (("survivors", True), ("fallen", False)):
            if names := [player.name for player in self._players if bool(player.tokens) == alive]:
                self.say(key, names=", ".join(names))

    def _panel(self, player: _Player) -> Panel:
        role = _ROLES[min(2, self._seats.index(player))] if self._seats else ""
        detail = f"{role}\ndiamonds: {player.theme}".strip() if player.theme else role
        is_lit = player is self._active or player.name in self._winners
        has_fallen = bool(self._winners) and not player.tokens
        return Panel(player.name, str(player.tokens), detail, is_lit, has_fallen)

    def board(self) -> Board:
        panels = tuple(map(self._panel, self._players))
        if not self._round:
            return Board(panels=panels)
        done = self._round if self._winners else self._round - 1
        return Board(f"Round {self._round} of {self._rounds}", panels, track=(done, self._rounds))

    def report(self) -> dict[str, Any]:
        return {
            "tokens": {player.name: player.tokens for player in self._players},
            "round": self._round,
            "survivor": self._seats[0].name if self._seats else None,
            "narrator": self._seats[1].name if self._seats else None,
            "winners": list(self._winners),
        }
