"""The second edition's fights: two sides, which anyone may join."""

from typing import TypeVar

from duelstation.games.story import SOURCES, Option, Script
from duelstation.games.supers.character import Character
from duelstation.games.supers.limits import MOST_OF_A_KIND
from duelstation.games.supers.upkeep import Upkeep

T = TypeVar("T")


class SidedFights(Upkeep):
    """Heroes are one side and NPCs the other. With only one kind in a fight, each is a side."""

    def __init__(self) -> None:
        super().__init__()
        self._have_acted: list[Character] = []  # in this round
        self._is_free_for_all = False

    def pick_again(
        self, verb: str, among: list[Character], last: str, /, **fields: object
    ) -> Script[Character]:
        """Starts on whoever was picked last time, or else on the first."""
        likely = last if last in (one.name for one in among) else among[0].name
        return self.pick(verb, among, likely, **fields)

    def widened(self, ruling: str, now: list[T], before: list[T]) -> list[T]:
        """A ruling's answers. A game without it gets them too, if it asked the question at all."""
        return before if len(before) == 1 and ruling not in self.rulings else now

    def _beaten_npcs(self) -> list[Character]:
        return [one for one in self.cast if one.is_npc and not one.health]

    def has_room(self, is_npc: bool) -> bool:
        return super().has_room(is_npc) or (is_npc and bool(self._beaten_npcs()))

    def make_room(self, is_npc: bool) -> None:
        """In a full cast, the earliest beaten NPC gives way to a new one."""
        if self.has_room(is_npc) and not super().has_room(is_npc):
            self.remove(self._beaten_npcs()[0], "beaten")

    def make_character(self, kind: str) -> Script[Character]:
        self.make_room(kind == "npc")
        return super().make_character(kind)

    def begin_fight(self) -> Script[None]:
        yield from super().begin_fight()
        self.round = 1
        self._have_acted = []
        self._is_free_for_all = len({fighter.is_npc for fighter in self.order}) == 1

    def _foes_of(self, fighter: Character) -> list[Character]:
        others = [one for one in self.standing(self.order) if one is not fighter]
        return [one for one in others if self._is_free_for_all or one.is_npc != fighter.is_npc]

    def fight_on(self) -> Script[None]:
        """Asks the next thing in the fight. All that it needs to know is kept on the table."""
        standing = self.standing(self.order)
        if not (standing and self._foes_of(standing[0])):
            yield from self._offer_the_end(standing)
            return
        if all(fighter in self._have_acted for fighter in standing):
            self.round += 1
            self._have_acted = []
        fighter = next(one for one in standing if one not in self._have_acted)
        self.active = self.actor = fighter
        foes = self._foes_of(fighter)
        allies = [one for one in standing if one is not fighter and one not in foes]
        options = [self.option("attack", 4), self.option("other_action"), self.option("pass")]
        options += [self.option("end_fight", word="end"), *self._master_options()]
        if allies:
            options.append(self.option("ally", 0.2))
        deed = yield from self.ask("turn", options, round=self.round, name=fighter.name)
        if deed in ("attack", "ally"):
            if not (yield from self._attack(fighter, foes if deed == "attack" else allies)):
                return
        elif deed == "other_action":
            yield from self.play_action(fighter)
        elif deed != "pass":
            yield from self.masters_deed(deed, fighter)
            return
        self._have_acted.append(fighter)

    def _master_options(self) -> list[Option]:
        can_join = self._bystanders() or self.has_room(True) or self.has_room(False)
        joining = [self.option("join", 0.3)] if can_join else []
        healing = [self.option("heal", 0.2)._replace(is_rare=True)] if self.wounded() else []
        return [*joining, *healing, *([self.option("sheet", 0.3)] if self.cast else []), SOURCES]

    def masters_deed(self, deed: str, due: Character | None = None) -> Script[None]:
        if deed == "end":
            self.end_fight()
        elif deed == "join":
            yield from self._join(due)
        elif deed == "heal":
            yield from self.heal()
        elif deed == "sheet":
            yield from self.edit_sheet()
        else:
            yield from self.change_settings()

    def _offer_the_end(self, standing: list[Character]) -> Script[None]:
        self.active = self.actor = None
        options = [self.option("end_fight", 5, word="end")._replace(button="")]
        if len(standing) > 1:
            options.append(self.option("fight_on"))
        options += [o._replace(is_rare=o.word != "join") for o in self._master_options()]
        deed = yield from self.ask("over", options)
        if deed == "fight_on":
            self._is_free_for_all = True
        else:
            yield from self.masters_deed(deed)

    def _bystanders(self) -> list[Character]:
        return [one for one in self.standing(self.cast) if one not in self.order]

    def _join(self, due: Character | None) -> Script[None]:
        """Someone steps in. They act in this round if their place in it is still to come."""
        waiting = {str(place): one for place, one in enumerate(self._bystanders(), 1)}
        options = [Option(place, one.name) for place, one in waiting.items()]
        kinds = [kind for kind in ("npc", "hero") if self.has_room(kind == "npc")]
        options += [self.option(kind)._replace(is_rare=False, button="") for kind in kinds]
        is_full = sum(one.is_npc for one in self.cast) == MOST_OF_A_KIND
        before = [option for option in options if not (is_full and option.word == "npc")]
        answer = yield from self.ask("joiner", self.widened("beaten_make_room", options, before))
        joiner = waiting.get(answer) or (yield from self.make_character(answer))
        self.new_scene("steps_in", name=joiner.name)
        yield from self.initiative([joiner])
        level = [one for one in self.order if self.scores[one] == self.scores[joiner]]
        level = (yield from self.initiative([*level, joiner], True)) if level else [joiner]
        others = [one for one in self.order if one not in level]
        self.order = sorted([*others, *level], key=self.scores.__getitem__)
        if due and self.order.index(joiner) < self.order.index(due):
            self._have_acted.append(joiner)
        if any(one.is_npc != joiner.is_npc for one in self.standing(self.order)):
            self._is_free_for_all = False

    def _attack(self, attacker: Character, targets: list[Character]) -> Script[bool]:
        """Whether it used the attacker's turn."""
        likely = attacker.habits.get("target", "")
        target = yield from self.pick_again("target", targets, likely, name=attacker.name)
        attacker.habits["target"] = target.name
        attack = yield from self.play_attack(attacker, target)
        if attack and attack.succeeded:
            self.active = target
            defence = yield from self.play_defence(target, attack)
            yield from self.wound(target, attack.damage_past(defence))
            if defence:
                self.direct_if_ace(target, defence)
        return attack is not None
