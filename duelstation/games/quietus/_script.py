"""The script of Quietus: each character faces a conflict, and then all face the last."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from duelstation.cards import DECK, Card
from duelstation.games import story
from duelstation.games.story import DISCARDS, STOCK, Board, Option, Panel, Pile, Script, Table

_BONDS = {"friend": (1, "help"), "rival": (-1, "hinder")}
_AFTER_BOSS = ("physical", "emotional", "social", "mental", "boss", "boss")
_ESCALATING = 5
_COVERS = {
    "premises": ("A23456789T", "c"),
    "backdrops": ("A23456789T", "s"),
    "conflicts": ("A23456789T", "h"),
    "stereotypes": ("JQK", "sch"),
}


@dataclass(eq=False)
class _Player:
    name: str
    stereotype: str = ""
    abilities: dict[str, int] = field(default_factory=dict)
    bonds: dict[str, str] = field(default_factory=dict)  # friend or rival, to a name
    spent: set[str] = field(default_factory=set)
    dead: bool = False


class Quietus(Table):
    @classmethod
    @cache
    def words(cls) -> dict[str, Any]:
        path = Path(__file__).with_name("text.toml")
        text = story.load(path)
        for name, (ranks, suits) in _COVERS.items():
            cards = [card for card in DECK if str(card)[0] in ranks and str(card)[1] in suits]
            text[name] = story.by_card(text[name], f"{path}, [{name}]", cards)
        return text

    def __init__(self) -> None:
        super().__init__()
        self._piles = {name: Pile(self.text[name]) for name in _COVERS}
        self._players: list[_Player] = []
        self._victim: _Player | None = None
        self._setting: list[str] = []
        self._done, self._ended = 0, False

    def play(self) -> Script[None]:
        yield from self.set_up()
        self._players = [_Player(name) for name in (yield from self.player_names(range(3, 10), 3))]
        self.new_scene("setting")
        for subject in ("premise", "backdrop"):
            self._setting.append((yield from self._pick_or_draw(subject))[0])
        for player in self._players:
            self._victim = player
            yield from self._make_character(player)
        self._victim = None
        yield from self.pause("ready")

        for scheduled in self._players:
            if self._living():
                victim = self._after(scheduled) if scheduled.dead else scheduled
                yield from self._scheduled_conflict(victim)
                self._done += 1
        if self._living():
            yield from self._last_conflict()
            self._done += 1
        self._victim, self._ended = None, True
        self.new_scene("ending")
        names = ", ".join(player.name for player in self._living())
        self.say("survivors" if names else "nobody", names=names)

    def _pick_or_draw(self, subject: str, name: str = "") -> Script[list[str]]:
        rows, pile = self.text[f"{subject}s"], self._piles[f"{subject}s"]
        options = [Option("draw", "Draw a card", weight=8)]
        options += [Option(str(card), *rows[card][:2]) for card in pile.at(STOCK)]
        if subject == "premise":
            options.append(Option("own", "Make one up"))
        answer = yield from self.choose(subject, options, name=name)
        if answer == "own":
            ideas = ["Strangers on a train", "Wedding guests"]
            premise = yield from self.name("own_premise", ideas)
            self.say("chosen", label="Premise", note=premise)
            return [premise]
        if answer == "draw":
            card = yield from self.draw(f"{subject}_card", pile, name=name)
        else:
            card = Card.parse(answer)
        pile.places[card] = DISCARDS
        self.say("chosen", card, label=rows[card][0], note=rows[card][1])
        return list(rows[card])

    def _make_character(self, player: _Player) -> Script[None]:
        name = player.name
        player.stereotype, _, *ideas = yield from self._pick_or_draw("stereotype", name)
        described = "{} and {}, but {}".format(*ideas)
        suggested = (yield from self.choose("abilities", name=name, ideas=described)) == "suggested"
        for place, (idea, value) in enumerate(zip(ideas, (1, 1, -1), strict=True)):
            if not suggested:
                offers = [idea, *(row[2 + place] for row in self.text["stereotypes"].values())]
                fields = {"name": name, "quality": "good" if value > 0 else "bad"}
                idea = yield from self.name("ability_name", offers, [*player.abilities], **fields)
            player.abilities[idea] = value
        others = [other.name for other in self._round_from(player)[:-1]]
        for bond in _BONDS:
            free = [Option(other, other) for other in others if other not in player.bonds.values()]
            player.bonds[bond] = yield from self.choose(bond, free, name=name)

    def _living(self) -> list[_Player]:
        return [player for player in self._players if not player.dead]

    def _round_from(self, player: _Player) -> list[_Player]:
        """Everyone, clockwise, ending with this player."""
        start = self._players.index(player) + 1
        return self._players[start:] + self._players[:start]

    def _after(self, player: _Player) -> _Player:
        """The next living player round the table, who may be this one again."""
        return next(p for p in self._round_from(player) if not p.dead)

    def _renew_bonds(self) -> None:
        if self.setup["relationships"] == "conflict":
            for player in self._players:
                player.spent.clear()

    def _scheduled_conflict(self, victim: _Player) -> Script[None]:
        self._victim = victim
        card = yield from self.draw("conflict", self._piles["conflicts"], name=victim.name)
        kind = self.text["conflicts"][card]
        self.new_scene("conflict", card, number=self._done + 1, kind=kind, name=victim.name)
        self._renew_bonds()
        yield from self._escalate(victim, (yield from self._conflict(kind, victim)))

    def _last_conflict(self) -> Script[None]:
        self._victim = None
        card = yield from self.draw("conflict", self._piles["conflicts"], name="Everyone")
        kind, escalations = self.text["conflicts"][card], []
        self._renew_bonds()
        for victim in self._living():
            self.new_scene("finale", card, kind=kind)
            self.say("finale_turn", name=victim.name)
            escalations.append((victim, (yield from self._conflict(kind, victim, is_last=True))))
        for victim, kinds in escalations:
            yield from self._escalate(victim, kinds)

    def _escalate(self, loser: _Player, kinds: list[str]) -> Script[None]:
        """Plays escalations, which use no card or turn. Each costs an ability, so a chain ends."""
        for kind in kinds:
            if self._living():
                victim = self._after(loser)
                self.new_scene("escalation", kind=kind, name=victim.name)
                self._renew_bonds()
                yield from self._escalate(victim, (yield from self._conflict(kind, victim)))

    def _conflict(self, kind: str, victim: _Player, is_last: bool = False) -> Script[list[str]]:
        """Plays one conflict, and returns the kinds of those that it brings on."""
        self._victim = victim
        is_boss, attacks, wins, escalations = kind == "boss", 0, 0, 0
        must_win = is_boss and self.setup["boss"] == "beaten_twice"
        while not victim.dead and (wins if must_win else attacks) < (2 if is_boss else 1):
            if is_boss:
                kinds = [Option(k, k.title(), row[0]) for k, row in self.text["kinds"].items()]
                picker = self._after(victim).name
                kind = yield from self.choose("kind", kinds, picker=picker, name=victim.name)
            roll = yield from self.roll("attack", name=victim.name)
            note, *names = self.text["kinds"][kind]
            self.say("attack", attack=names[(roll - 1) // 2], kind=kind, roll=roll, note=note)
            won = yield from self._contest(victim, must_spend=is_last and attacks == 0)
            attacks += 1
            if won:
                wins += 1
            elif roll >= _ESCALATING:
                escalations += 1
        brought = []
        for _ in range(escalations if self._living() else 0):
            if is_boss:
                kind = _AFTER_BOSS[(yield from self.roll("escalation")) - 1]
            brought.append(kind)
        yield from self.pause("told")
        return brought

    def _contest(self, victim: _Player, must_spend: bool) -> Script[bool]:
        name = victim.name
        options = [Option(word, f"{word} {value:+}") for word, value in victim.abilities.items()]
        ability = yield from self.choose("ability", options, name=name)
        modifiers = [(victim.abilities[ability], ability)]
        for holder in self._living():
            for bond, (value, deed) in _BONDS.items():
                if holder.bonds[bond] != name or bond in holder.spent:
                    continue
                ask = self.agree("bond", holder=holder.name, deed=deed, bond=bond, name=name)
                if must_spend or (yield from ask):
                    holder.spent.add(bond)
                    modifiers.append((value, f"{holder.name}, as {bond}"))
        for value, reason in modifiers:
            self.say("modifier", value=value, reason=reason)
        modifier = sum(value for value, _ in modifiers)
        roll = yield from self.roll("player_die", name=name, modifier=modifier)
        against = yield from self.roll("conflict_die")
        won = roll + modifier >= against
        sums = {"roll": roll, "modifier": modifier, "total": roll + modifier, "against": against}
        self.say("won" if won else "lost", None, True, name=name, ability=ability, **sums)
        if not won:
            del victim.abilities[ability]
            if not victim.abilities:
                victim.dead = True
                self.say("dies", heading=True, name=name)
        return won

    def board(self) -> Board:
        def panel(player: _Player) -> Panel:
            marks = "".join("+" if value > 0 else "–" for value in player.abilities.values())
            left = [f"{kind} {to}" for kind, to in player.bonds.items() if kind not in player.spent]
            detail = "dead" if player.dead else "\n".join([player.stereotype, ", ".join(left)])
            return Panel(player.name, marks, detail, player is self._victim, player.dead)

        steps = len(self._players) + 1 if self._players else 0
        panels = tuple(map(panel, self._players))
        return Board(" · ".join(self._setting), panels, track=(self._done, steps))

    def report(self) -> dict[str, Any]:
        return {
            "abilities": {player.name: dict(player.abilities) for player in self._players},
            "dead": [player.name for player in self._players if player.dead],
            "turn": self._victim.name if self._victim else None,
            "conflicts": self._done,
            "winners": [player.name for player in self._living() if self._ended],
        }
