"""End of Days' second edition: the table compares its own cards, and says only who won."""

from duelstation.cards import Card
from duelstation.games.end_of_days.table import HINDRANCES, PLAYERS, Contestant, EndOfDays
from duelstation.games.events import EventKind
from duelstation.games.story import JOKERS, SOURCES, Option, Script, Seat, SecondEdition

_LEADS = {"survivor": 1, "tie": 0, "narrator": -1, "terror": -1}


class SecondEndOfDays(SecondEdition, EndOfDays):
    weighty_verbs = "hindrance", "terror", "outcome", "joker_suit", "fall", "fate"

    def __init__(self) -> None:
        super().__init__()
        self._last_suit = 0  # of the Survivor's latest card, where cards are entered
        self._leavers: list[str] = []

    @property
    def _has_cards(self) -> bool:
        return self.setup["cards"] != "table"

    def play(self) -> Script[None]:
        yield from self.set_up()
        self.say("world")
        yield from self.gather(self.usual_number("round_count", self.rounds))
        self.usual["round_count"] = str(self.rounds)
        self.events.append(EventKind.STORY_OPENED)
        yield from self.go_on()

    def play_round(self) -> Script[None]:
        while not (yield from self._open_round()):
            pass
        had_tokens = [player for player in self.players if player.tokens]
        attacker = None
        while not attacker and len(self.leads) < HINDRANCES:
            answer = yield from self._hindrance(self._terror_options())
            if answer == "attack":
                attacker = yield from self._find_attacker()
        self.settle_hindrances()
        # The Survivor's fifth card can wake a Terror too.
        while not attacker and (yield from self._end_of_round(self._terror_options())) == "attack":
            attacker = yield from self._find_attacker()
        if attacker:
            yield from self._attack(attacker)
            yield from self._end_of_round([])
        for player in had_tokens:
            if not player.tokens:
                yield from self._tell_fall(player)

    def _open_round(self) -> Script[bool]:
        """Plays the first hindrance, unless the table changes something first."""
        self.new_scene("round", number=self.round, **self.roles)
        if len(self.seats) > 2:
            self.say(f"terrors_{self.setup['terrors']}")
        if self.are_decks_spent(self.round - 1):
            self.say("reshuffle")
        others = [self.option("join", 0.1)] if len(self.seats) < PLAYERS[-1] else []
        if self._may_leave():
            others.append(self.option("leave", 0.1))
        answer = yield from self._hindrance([*others, SOURCES])
        if answer == "join":
            yield from self._join()
        elif answer == "leave":
            self._leave((yield from self.pick("leaver", self._may_leave())))
        elif answer == "sources":
            yield from self.change_settings()
        return bool(self.leads)

    def _hindrance(self, others: list[Option]) -> Script[str | None]:
        """Plays the next hindrance, or returns which of the `others` was chosen instead."""
        narrator = self.narrator
        number = len(self.leads) + 1
        self.active = narrator if self._has_cards else self.survivor
        if self._has_cards:
            fields = {"name": narrator.name, "number": number}
            answer = yield from self.draw_or("hinder", narrator.pile, JOKERS, others, **fields)
        else:
            options = [*self._outcomes("narrator", narrator), *others]
            answer = yield self.choice("hindrance", options, number=number, **self.roles)
        if isinstance(answer, str) and answer not in _LEADS:
            return answer
        if number == 1:
            self.say("round_told", **self.roles)
        if isinstance(answer, Card):
            hindrance = yield from self.lay_card(answer, narrator)
            reply = yield from self.play_card("answer", self.survivor)
            self._last_suit = reply.suit
            self.score_hindrance(reply.rank - hindrance.rank)
        else:
            self.score_hindrance(_LEADS[answer])
        return None

    def _outcomes(self, role: str, opponent: Contestant) -> list[Option]:
        return [
            self.option("survivor", name=self.survivor.name),
            self.option(role, name=opponent.name),
            self.option("tie", 0.2),
        ]

    def _terror_options(self) -> list[Option]:
        return [self.option("attack", 0.4)] if len(self.seats) > 2 else []

    def _end_of_round(self, others: list[Option]) -> Script[str]:
        self.active = None
        return (yield self.choice("told", [self.option("done"), *others]))

    def _find_attacker(self) -> Script[Contestant | None]:
        terror = yield from self.pick("terror", self.seats[2:])
        if self._has_cards and not (yield from self.turn_up(terror, self._last_suit)):
            return None
        return terror

    def _attack(self, terror: Contestant) -> Script[None]:
        self.active = terror
        self.announce_attack(terror)
        if self._has_cards:
            yield from self.fight_with_cards(terror)
            return
        if len(self.leads) == HINDRANCES:
            self.say("empty_hand", terror=terror.name, **self.roles)
        options = self._outcomes("terror", terror)
        outcome = yield self.choice("outcome", options, terror=terror.name, **self.roles)
        self.settle_attack(terror, _LEADS[outcome])

    def _tell_fall(self, player: Contestant) -> Script[None]:
        self.active = player
        self.say("no_tokens", name=player.name)
        options = [self.option("escaped"), self.option("died")]
        player.fall = yield from self.ask("fall", options, name=player.name)
        self.say(f"fall_{player.fall}", name=player.name)
        self.active = None

    def tell_fates(self) -> Script[None]:
        self.say("conclusion")
        self.seats = []
        for player in self.players:
            self.active = player
            name = player.name
            if player.tokens:
                self.say("lives", name=name)
                yield from self.pause("story", name=name)
                fate = "survived"
            else:
                self.say("is_lost", name=name)
                options = [self.option("dead", word="died"), self.option("remained")]
                recap = self.question(f"after_{player.fall}")
                fate = yield from self.ask("fate", options, name=name, recap=recap)
            is_back = player.fall == "died" and fate != "died"
            self.say(f"back_{fate}" if is_back else f"fate_{fate}", name=name)
            player.fate = self.text["fates"][fate]
        self.active = None
        for name in self._leavers:
            self.say("fate_left", name=name)

    def _may_leave(self) -> list[Contestant]:
        """Two must stay, and one of them with a token."""
        if len(self.seats) <= PLAYERS[0]:
            return []
        return [p for p in self.players if any(o.tokens for o in self.players if o is not p)]

    def _join(self) -> Script[None]:
        player = Contestant((yield from self.player_name([one.name for one in self.players])))
        # They sit to the right of the first player, who may not be first in the round.
        self.seats.insert(self.seats.index(self.players[0]) or len(self.seats), player)
        self.players.append(player)
        if player.name in self._leavers:
            self._leavers.remove(player.name)
        yield from self.pick_theme(player)
        self.say("joins", name=player.name, theme=player.theme)

    def _leave(self, player: Contestant) -> None:
        if player is self.survivor:
            self.pass_roles()
        self.players.remove(player)
        self.seats.remove(player)
        self._leavers.append(player.name)
        self.departed.append(Seat(player.name, "Left", tokens=player.tokens))
        self.say("leaves", name=player.name)
