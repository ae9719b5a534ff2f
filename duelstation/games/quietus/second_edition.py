"""Quietus's second edition: the cast is dealt whole, and players may come and go."""

from dataclasses import replace
from typing import Any

from duelstation.cards import Card
from duelstation.games.events import EventKind
from duelstation.games.quietus.player import BONDS, Idea, PlayerCharacter
from duelstation.games.quietus.table import PLAYERS, Bond, Quietus
from duelstation.games.story import SOURCES, STOCK, Option, Piece, Script, SecondEdition

_MOST_IN_ALL = 14  # players, with those who have left


class SecondQuietus(SecondEdition, Quietus):
    weighty_verbs = "ability", "kind", "fate"

    def play(self) -> Script[None]:
        yield from self.gather()
        self.events.append(EventKind.STORY_OPENED)
        for subject in ("premise", "backdrop"):
            self.setting[subject] = yield from self.draw_idea(subject)
        for player in self.players:
            self.victim = player
            self._cast(player, (yield from self.draw_idea("stereotype", player.name)))
        yield from self._look_over_the_cast()
        for player in self.players:
            yield from self._tie(player)
        self.introduce_all()
        self.say("map")
        while self.living() and self.conflicts_done < self.conflicts_in_all:
            card = yield from self._next_card()
            yield from self.play_card(card)
        yield from self.between_scenes()
        for player in self.players:
            if player.fate == "left":
                yield from self._tell_fate(player)
        self.end()

    def _seated(self) -> list[PlayerCharacter]:
        return [player for player in self.players if player.fate != "left"]

    def _cast(self, player: PlayerCharacter, stereotype: Idea) -> None:
        player.stereotype = stereotype
        player.take_suggested_abilities()

    def _look_over_the_cast(self) -> Script[None]:
        """What was drawn stands, unless the table would rather choose."""
        while True:
            self.victim = None
            self._show_setting()
            changes = [self.option(word) for word in ("premise", "backdrop", "character")]
            answer = yield from self.ask("cast", [self.option("keep", 4), *changes])
            if answer == "keep":
                return
            if answer == "character":
                yield from self._recast((yield from self.pick("who", self.players)))
            else:
                self._put_back(answer, self.setting[answer])
                self.setting[answer] = yield from self.pick_or_draw(answer)

    def _show_setting(self) -> None:
        premise, backdrop = self.setting.values()
        self.say("cast", backdrop=backdrop.label, premise=premise.label, note=premise.note)
        self.lay(*(Piece(pick.label, pick.card) for pick in (premise, backdrop) if pick.card))

    def _put_back(self, subject: str, idea: Idea) -> None:
        """A real card may have been shown twice, and then the other player still holds it."""
        if idea.card and [one.stereotype for one in self._seated()].count(idea) < 2:
            self.piles[f"{subject}s"].move(idea.card, STOCK)

    def _recast(self, player: PlayerCharacter) -> Script[None]:
        self.victim = player
        while True:
            self.show_idea(player.stereotype)
            options = [self.option("keep", 3), self.option("stereotype"), self.option("abilities")]
            answer = yield from self.ask("change", options, name=player.name)
            if answer == "keep":
                return
            if answer == "stereotype":
                self._put_back("stereotype", player.stereotype)
                self._cast(player, (yield from self.pick_or_draw("stereotype", player.name)))
            else:
                player.abilities = {}
                yield from self.name_abilities(player)

    def _tie(self, player: PlayerCharacter) -> Script[None]:
        self.victim = player
        idea = player.stereotype
        self.say("meet", idea.card, name=player.name, stereotype=idea.label, note=idea.note)
        for bond in BONDS:
            if free := self.free_for_bonds(player):
                player.bonds[bond] = yield from self.ask(bond, free, name=player.name)
        self.victim = None

    def _next_card(self) -> Script[Card]:
        """The pause between conflicts, in which players may come and go."""
        pile = self.piles["conflicts"]
        is_told = False
        while True:
            due = self.due()
            others = self._comings_and_goings()
            name = due.name if due else "everyone"
            answer: Card | str
            if self.setup["cards"] == "station":
                onward = self.option("onward" if due else "onward_last", 9, word="done", name=name)
                verb = "told" if self.conflicts_done else "ready"
                choice = self.choice(verb, [onward, *others])
                if is_told and self.conflicts_done:
                    choice = replace(choice, question=self.question("go_on"))
                answer = yield choice
            else:
                answer = yield from self.draw_or("conflict", pile, (), others, name=name)
            is_told = True
            match answer:
                case Card():
                    return answer
                case "join":
                    yield from self._join()
                case "leave":
                    self._leave((yield from self.pick("leaver", self.living())))
                case "sources":
                    yield from self.change_settings()
                case _:
                    return (yield from self.draw("conflict", pile, name=name))

    def _comings_and_goings(self) -> list[Option]:
        options = []
        if len(self._seated()) < PLAYERS[-1] and len(self.players) < _MOST_IN_ALL:
            options.append(self.option("join"))
        if len(self.living()) > 1:
            options.append(self.option("leave", 0.6))
        return [*options, SOURCES]

    def _join(self) -> Script[None]:
        self.say("arrives")
        player = PlayerCharacter((yield from self.player_name([one.name for one in self.players])))
        self.players.append(player)
        self.victim = player
        self.say("joins", name=player.name)
        self._cast(player, (yield from self.draw_idea("stereotype", player.name)))
        yield from self._recast(player)
        yield from self._tie(player)
        self.introduce(player)
        self.conflicts_in_all = min(self.conflicts_in_all + 1, len(self.piles["conflicts"].places))

    def _leave(self, player: PlayerCharacter) -> None:
        self._put_back("stereotype", player.stereotype)
        player.fate = "left"
        self.say("leaves", name=player.name)

    def _tell_fate(self, player: PlayerCharacter) -> Script[None]:
        self.victim = player
        self.say("fate", name=player.name)
        options = [self.option(word) for word in ("unknown", "lived", "perished")]
        player.ending = yield from self.ask("fate", options, name=player.name)
        self.say(f"fate_{player.ending}", name=player.name)

    def pick_ability(self, victim: PlayerCharacter, abilities: list[Option]) -> Script[str]:
        """A last ability is no choice, but its use is still told before any bond is spent."""
        question = "ability" if len(abilities) > 1 else "last_ability"
        words = self.question(question, name=victim.name, ability=abilities[0].word)
        return (yield replace(self.choice("ability", abilities, name=victim.name), question=words))

    def offer_bonds(self, victim: PlayerCharacter, bonds: list[Bond]) -> Script[list[Bond]]:
        # An answer is the holder's place at the table, since a player could be called "roll".
        left = {str(self.players.index(holder) + 1): (holder, bond) for holder, bond in bonds}
        spent = []
        while left:
            options = [self.option("roll")] + [
                self.option(bond, word=place, holder=holder.name)
                for place, (holder, bond) in left.items()
            ]
            answer = yield from self.ask("bond", options, name=victim.name)
            if answer == "roll":
                break
            holder, bond = left.pop(answer)
            holder.spent.add(bond)
            spent.append((holder, bond))
        return spent

    def between_scenes(self) -> Script[None]:
        return self.pause("told")

    def report(self) -> dict[str, Any]:
        return super().report() | {"left": [one.name for one in self.players if one.fate == "left"]}
