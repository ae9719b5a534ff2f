"""The rules of Quietus, which its editions share: each faces a conflict, and then all the last."""

from pathlib import Path
from typing import Any

from duelstation.cards import Card
from duelstation.errors import in_a_row
from duelstation.games.quietus.player import ABILITY_VALUES, BONDS, Idea, PlayerCharacter
from duelstation.games.story import Note, Option, Piece, Pile, Scene, Script, StagedTable, by_card

PLAYERS = range(3, 10)
_AFTER_BOSS = ("physical", "emotional", "social", "mental", "boss", "boss")
_ESCALATING = 5
_OWN_PREMISES = "Strangers on a train", "Wedding guests"
_COVERS = {
    "premises": ("A23456789T", "c"),
    "backdrops": ("A23456789T", "s"),
    "conflicts": ("A23456789T", "h"),
    "stereotypes": ("JQK", "sch"),
}
Bond = tuple[PlayerCharacter, str]  # its holder, and friend or rival


class Quietus(StagedTable):
    """The table of either edition. `victim` is whoever the board has lit."""

    look = "quietus"

    @classmethod
    def with_tables(cls, text: dict[str, Any], folder: Path) -> dict[str, Any]:
        for name, (ranks, suits) in _COVERS.items():
            cards = [Card.parse(rank + suit) for rank in ranks for suit in suits]
            text[name] = by_card(text[name], f"{folder / 'text.toml'}, [{name}]", cards)
        for name in "premises", "backdrops", "stereotypes":
            for card, (label, note, *abilities) in text[name].items():
                text[name][card] = Idea(label, note, card, tuple(abilities))
        return text

    def __init__(self) -> None:
        super().__init__()
        self.piles = {name: Pile(self.text[name]) for name in _COVERS}
        self.players: list[PlayerCharacter] = []
        self.victim: PlayerCharacter | None = None
        self.setting: dict[str, Idea] = {}  # the premise and the backdrop
        self.conflicts_done = self.conflicts_in_all = 0
        self._ended = False

    def say(
        self, key: str, /, card: Card | None = None, heading: bool = False, **fields: object
    ) -> None:
        if "kind" in fields:
            fields["trouble"] = self.text["show"]["told_as"][fields["kind"]]
        super().say(key, card, heading, **fields)

    # What each edition asks in its own way.

    def pick_ability(self, victim: PlayerCharacter, abilities: list[Option]) -> Script[str]:
        raise NotImplementedError

    def offer_bonds(self, victim: PlayerCharacter, bonds: list[Bond]) -> Script[list[Bond]]:
        """Asks which of these are spent."""
        raise NotImplementedError

    def between_scenes(self) -> Script[None]:
        """Comes before a scene that needs no card."""
        yield from ()

    def after_conflict(self) -> Script[None]:
        yield from ()

    def gather(self) -> Script[None]:
        yield from self.set_up()
        names = yield from self.player_names(PLAYERS, 3)
        self.players = [PlayerCharacter(name) for name in names]
        self.conflicts_in_all = len(self.players) + 1
        self.new_scene("setting")

    def pick_or_draw(self, subject: str, name: str = "") -> Script[Idea]:
        ideas = [self.text[f"{subject}s"][card] for card in self.piles[f"{subject}s"].stock]
        options = [Option("draw", "Draw a card", weight=8)]
        options += [Option(str(idea.card), idea.label, idea.note) for idea in ideas]
        if subject == "premise":
            options.append(Option("own", "Make one up"))
        answer = yield from self.choose(subject, options, name=name)
        if answer == "own":
            premise = yield from self.name("own_premise", _OWN_PREMISES)
            self.say("chosen", label="Premise", note=premise)
            return Idea(premise)
        if answer == "draw":
            return (yield from self.draw_idea(subject, name))
        return self._take(subject, Card.parse(answer))

    def draw_idea(self, subject: str, name: str = "") -> Script[Idea]:
        card = yield from self.draw(f"{subject}_card", self.piles[f"{subject}s"], name=name)
        return self._take(subject, card)

    def _take(self, subject: str, card: Card) -> Idea:
        self.piles[f"{subject}s"].move(card)
        idea = self.text[f"{subject}s"][card]
        self.show_idea(idea)
        return idea

    def show_idea(self, idea: Idea) -> None:
        self.clear_pieces()
        self.say("chosen", idea.card, label=idea.label, note=idea.note)

    def name_abilities(self, player: PlayerCharacter) -> Script[None]:
        for place, idea in enumerate(player.stereotype.abilities):
            value = ABILITY_VALUES[place]
            offers = [idea, *(one.abilities[place] for one in self.text["stereotypes"].values())]
            fields = {"name": player.name, "quality": "good" if value > 0 else "bad"}
            ability = yield from self.name("ability_name", offers, [*player.abilities], **fields)
            player.abilities[ability] = value

    def free_for_bonds(self, player: PlayerCharacter) -> list[Option]:
        others = [other.name for other in self._round_from(player)[:-1] if other.is_in]
        return [Option(other, other) for other in others if other not in player.bonds.values()]

    def introduce_all(self) -> None:
        premise, backdrop = self.setting.values()
        told_as = self.text["show"]["told_as"]
        names = in_a_row(player.name for player in self.players)
        if premise.card is None:
            self.say("own_premise", names=names, premise=premise.label)
        else:
            self.say("premise", names=names, premise=told_as[premise.label])
        self.say("backdrop", backdrop=told_as[backdrop.label])
        for player in self.players:
            self.introduce(player)

    def introduce(self, player: PlayerCharacter) -> None:
        first, second, flaw = player.abilities
        note = self.text["show"]["told_as"][player.stereotype.label]
        abilities: dict[str, Any] = {"first": first, "second": second, "flaw": flaw}
        stereotype = player.stereotype.label.removeprefix("The ")
        self.say("character", name=player.name, stereotype=stereotype, note=note, **abilities)
        if ties := [f"a {kind} in {name}" for kind, name in player.bonds.items()]:
            self.say("ties", name=player.name, ties=in_a_row(ties))

    def living(self) -> list[PlayerCharacter]:
        return [player for player in self.players if player.is_in]

    def _round_from(self, player: PlayerCharacter) -> list[PlayerCharacter]:
        """Everyone, clockwise, ending with this player."""
        start = self.players.index(player) + 1
        return self.players[start:] + self.players[:start]

    def _after(self, player: PlayerCharacter) -> PlayerCharacter:
        """The next living player round the table, who may be this one again."""
        return next(p for p in self._round_from(player) if p.is_in)

    def due(self) -> PlayerCharacter | None:
        """Whom the next conflict strikes, unless it is the last."""
        if self.conflicts_done == self.conflicts_in_all - 1:
            return None
        scheduled = self.players[self.conflicts_done]
        return scheduled if scheduled.is_in else self._after(scheduled)

    def _renew_bonds(self) -> None:
        if self.setup["relationships"] == "conflict":
            for player in self.players:
                player.spent.clear()

    def play_card(self, card: Card) -> Script[None]:
        """Plays the next conflict, and all that it brings on."""
        kind = self.text["conflicts"][card]
        self._renew_bonds()
        if victim := self.due():
            number = self.conflicts_done + 1
            self.new_scene("conflict", card, number=number, kind=kind, name=victim.name)
            yield from self._escalate(victim, (yield from self._conflict(kind, victim)))
        else:
            yield from self._last_conflict(card, kind)
        self.conflicts_done += 1

    def _last_conflict(self, card: Card, kind: str) -> Script[None]:
        self.say("finale_begins", card, kind=kind)
        escalations: list[tuple[PlayerCharacter, list[str]]] = []
        for victim in self.living():
            if escalations:
                yield from self.between_scenes()
            self.new_scene("finale", card, kind=kind)
            self.say("finale_turn", name=victim.name)
            escalations.append((victim, (yield from self._conflict(kind, victim, is_last=True))))
        for victim, kinds in escalations:
            yield from self._escalate(victim, kinds)

    def _escalate(self, loser: PlayerCharacter, kinds: list[str]) -> Script[None]:
        """Plays escalations, which use no card or turn. Each costs an ability, so a chain ends."""
        for kind in kinds:
            if self.living():
                yield from self.between_scenes()
                victim = self._after(loser)
                self.new_scene("escalation", kind=kind, name=victim.name)
                self._renew_bonds()
                yield from self._escalate(victim, (yield from self._conflict(kind, victim)))

    def _conflict(
        self, kind: str, victim: PlayerCharacter, is_last: bool = False
    ) -> Script[list[str]]:
        """Plays one conflict, and returns the kinds of those that it brings on."""
        self.victim = victim
        is_boss = kind == "boss"
        attacks = wins = escalations = 0
        needed = 2 if is_boss else 1
        must_win = is_boss and self.setup["boss"] == "beaten_twice"
        cards = self.stage.pieces
        while victim.is_in and (wins if must_win else attacks) < needed:
            if is_boss:
                kinds = [Option(k, k.title(), note) for k, (note, *_) in self.text["kinds"].items()]
                which = ("first", "second", "next")[min(attacks, 2)]
                fields = {"picker": self._after(victim).name, "name": victim.name, "which": which}
                kind = yield from self.ask("kind", kinds, **fields)
            roll = yield from self.roll("attack", name=victim.name)
            self.restage(pieces=(*cards, Piece("attack", die=roll, is_hostile=True)))
            self._name_attack(kind, roll, victim)
            won = yield from self._contest(victim, must_spend=is_last and attacks == 0)
            attacks += 1
            if won:
                wins += 1
            elif roll >= _ESCALATING:
                escalations += 1
        brought: list[str] = []
        while len(brought) < escalations and self.living():
            if is_boss:
                kind = _AFTER_BOSS[(yield from self.roll("escalation")) - 1]
            self.say("brings", kind=kind)
            brought.append(kind)
        yield from self.after_conflict()
        return brought

    def _name_attack(self, kind: str, roll: int, victim: PlayerCharacter) -> None:
        note, *names = self.text["kinds"][kind]
        attack = names[(roll - 1) // 2]
        self.say("attack", attack=attack, kind=kind, roll=roll, note=note)
        self.say(f"attack_{attack.lower()}", name=victim.name)
        if roll >= _ESCALATING:
            self.say("may_escalate")

    def _contest(self, victim: PlayerCharacter, must_spend: bool) -> Script[bool]:
        name = victim.name
        bonds = [
            (holder, bond)
            for holder in self.living()
            for bond, target in holder.bonds.items()
            if target == name and bond not in holder.spent
        ]
        if must_spend and bonds:
            self.say("bonds_due")
        options = [Option(word, f"{word} {value:+}") for word, value in victim.abilities.items()]
        ability = yield from self.pick_ability(victim, options)
        modifier = victim.abilities[ability]
        self.say("uses" if modifier > 0 else "uses_flaw", name=name, ability=ability)
        if not must_spend:
            bonds = yield from self.offer_bonds(victim, bonds)
        self.say("modifier", value=modifier, reason=ability)
        for holder, bond in bonds:
            holder.spent.add(bond)
            modifier += BONDS[bond]
            self.say("modifier", value=BONDS[bond], reason=f"{holder.name}, as {bond}")
            self.say(f"{bond}_acts", holder=holder.name, name=name)
        spent = [f"{holder.name} {BONDS[bond]:+}" for holder, bond in bonds]
        self._show_bonds(spent)
        won = yield from self._roll_off(victim, ability, modifier)
        self._show_bonds(spent)  # again, since the result has cleared them
        return won

    def _show_bonds(self, spent: list[str]) -> None:
        if spent:
            self.say("bonds_counted", bonds=in_a_row(spent))

    def _roll_off(self, victim: PlayerCharacter, ability: str, modifier: int) -> Script[bool]:
        name = victim.name
        roll = yield from self.roll("player_die", name=name, modifier=modifier)
        self.clear_pieces()
        self.lay(Piece(die=roll, whose=name), Piece(figure=f"{modifier:+}"))
        against = yield from self.roll("conflict_die")
        self.lay(Piece("conflict", die=against, is_hostile=True))
        won = roll + modifier >= against
        sums: dict[str, Any] = {"roll": roll, "modifier": modifier, "against": against}
        key = "won" if won else "lost"
        self.say(key, heading=True, name=name, ability=ability, total=roll + modifier, **sums)
        if roll + modifier == against:
            self.say("won_tie")
        if not won:
            victim.lost[ability] = victim.abilities.pop(ability)
            if not victim.abilities:
                victim.fate = "dead"
                self.say("dies", heading=True, name=name)
        return won

    def end(self) -> None:
        self.victim = None
        self._ended = True
        self.new_scene("ending")
        names = [player.name for player in self.living()]
        endings = [player.ending for player in self.players]
        # Someone whose fate nobody knows is counted neither way.
        count = (
            f"{len(names) + endings.count('lived')} of {len(endings) - endings.count('unknown')}"
        )
        if names:
            self.say("survivors", all=in_a_row(names), count=count)
        else:
            self.say("only_leavers" if "lived" in endings else "nobody", count=count)
        if away := [player.name for player in self.players if player.ending == "lived"]:
            self.say("got_away", all=in_a_row(away))
        if dead := [player.name for player in self.players if player.fate == "dead"]:
            self.say("fallen", all=in_a_row(dead))

    def scene(self) -> Scene:
        premise = self.setting.get("premise")
        backdrop = self.setting.get("backdrop")
        status = premise.label if premise else ""
        notes = (Note(backdrop.label, backdrop.note),) if backdrop else ()
        seats = tuple(player.seat(player is self.victim) for player in self.players)
        track = self.conflicts_done, self.conflicts_in_all
        return Scene(self.look, status, notes, seats, self.stage, track)

    def status_of(self, scene: Scene) -> str:
        """The backdrop too, which the scene has as a note."""
        return " · ".join(idea.label for idea in self.setting.values())

    def report(self) -> dict[str, Any]:
        return {
            "abilities": {player.name: dict(player.abilities) for player in self.players},
            "dead": [player.name for player in self.players if player.fate == "dead"],
            "turn": self.victim.name if self.victim else None,
            "conflicts": self.conflicts_done,
            "winners": [player.name for player in self.living() if self._ended],
        }
