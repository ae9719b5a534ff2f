"""What a fight needs next, and what the referee may choose. Every label is fit for the crowd."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from duelstation.cards import Card, Wanted
from duelstation.games import spoken
from duelstation.games.huckster.fight import Fight
from duelstation.games.huckster.fight_state import DRAW, Fighter, Throw
from duelstation.games.huckster.limits import MAX_CARDS, STAND_IN_NAMES
from duelstation.games.huckster.speech import say_line, say_name, say_sides, say_turn, say_winner
from duelstation.games.huckster.view import HandView, Place, count_of, hand_view, name_of
from duelstation.games.huckster.wounds import starting_cards, wounds_after
from duelstation.games.spec import GamePrompt, Offer
from duelstation.games.spoken import FreeText, Speech
from duelstation.poker import best_five, evaluate
from duelstation.record import Action

_RECOUNT_NOTE = "What is really left in the deck, not counting a hand that is being shown."
_WHOSE_HAND = "was this your hand?"


class LateHand(NamedTuple):
    """Cards that were read after the throw, and the action that would make them the thrower's."""

    view: HandView
    question: str
    speech: Speech
    action: Action


class Recount(NamedTuple):
    """A count to correct: the number to ask for, and the action that the answer makes."""

    label: str
    cards: str
    start: int
    allowed: range
    action: Callable[[int], Action]
    speech: Speech
    entry_note: str = _RECOUNT_NOTE
    note: str = _RECOUNT_NOTE


class FightPrompt(GamePrompt):
    """A fight's needs and offers, so that the session never looks into the fight itself."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.rules = fight.rules
        self.deck = fight.rules.value("deck")
        self.paces = fight.paces
        self.has_boss = fight.boss is not None
        self.foe_picture = fight.telling.one("picture")
        self.entrance = say_line(fight.telling.one("entrance"))
        self.is_half_cut = fight.next_to_cut is not None and bool(fight.cuts)
        self.has_begun = fight.begun
        self.throws = fight.throws
        self.hand = fight.throw
        self.repeats = fight.repeats
        self.is_over = fight.over
        self.is_void = fight.voided
        shower = fight.thrower if fight.turn else fight.next_to_cut
        self.cards_held = shower.cards if shower else 0
        self.side_to_play = fight.side_of(shower.name) if shower else None
        self.shower = shower.name if shower else ""
        if fight.over:
            self.camera_side = None
        elif shower:
            self.camera_side = self.side_to_play
        if shower and fight.begun:
            last = fight.outcome.throw.cards if fight.outcome and fight.outcome.throw else ()
            jokers = fight.jokers_of(shower)
            self.cards = Wanted(fight.cards_due, shower.decks, jokers, shower.shown, last_hand=last)
            self.stand_in_count = DRAW if shower.count_hidden else None
        elif shower:
            # One card that stays in view, or comes back, must not be taken for both cuts.
            self.cards = Wanted(1, by_rank=True, last_hand=tuple(c.card for c in fight.cuts[-1:]))

    def take(self, cards: Sequence[Card], unsure: frozenset[int]) -> Action:
        if cutter := self._fight.next_to_cut:
            return Action.of("cut", cutter.name, cards[0])
        return super().take(cards, unsure)

    def owners(self) -> Mapping[Hashable, str]:
        return {
            Place(side, row): fighter.name
            for side, fighters in enumerate(self._fight.sides)
            for row, fighter in enumerate(fighters)
        }

    @cached_property
    def lines_to_say(self) -> Speech:
        names = (say_name(self._fight, fighter.name) for fighter in self._fight.fighters)
        return *names, *map(FreeText, self._fight.telling.spoken)

    def say_cut(self, deck: str) -> str:
        """The latest cut, in the words of the cutter's pack."""
        return spoken.rank(self._fight.cuts[-1].card.rank, deck)

    @property
    def cutter(self) -> str | None:
        cutter = self._fight.next_to_cut
        return name_of(self._fight, cutter.name) if cutter else None

    def late_hand(self, cards: Sequence[Card], unsure: frozenset[int]) -> LateHand:
        fight = self._fight
        action = self.take(cards, unsure)
        fight.apply(action)  # so that the rules refuse it now, if they would
        throw = Throw(evaluate(best_five(cards)), len(cards), tuple(cards), unsure)
        question = f"{name_of(fight, fight.thrower.name)}, {_WHOSE_HAND}"
        speech = say_name(fight, fight.thrower.name), _WHOSE_HAND, spoken.hand(throw.hand)
        return LateHand(hand_view(throw), question, speech, action)

    def masked(self, text: str) -> str:
        for fighter in self._fight.fighters:
            text = text.replace(fighter.name, fighter.public_name)
        return text

    def after(self, action: Action) -> "FightPrompt":
        """What the fight would need next, if this were done."""
        return FightPrompt(self._fight.apply(action))

    def say_sides(self) -> Speech:
        return say_sides(self._fight)

    def awaits_cut(self, has_camera: bool) -> bool:
        """Whether a cut is asked for. With no camera the referee is asked who won it."""
        return self.is_half_cut or (self.cutter is not None and has_camera)

    def say_state(self, has_camera: bool, said: Speech = (), with_counts: bool = False) -> Speech:
        """Who must do what next; or, once it is over, who won."""
        fight = self._fight
        if fight.over:
            return say_winner(fight)
        if fight.begun:
            return say_turn(fight, said, with_counts)
        if fight.cut_winner:
            return say_name(fight, fight.cut_winner), "wins the cut."
        if fight.next_to_cut and self.awaits_cut(has_camera):
            return say_name(fight, fight.next_to_cut.name), "your cut."
        return ("Who throws first?",)

    def say_draw(self) -> Speech:
        """What "Draw!" must add, when whoever throws first has just been named."""
        name = say_name(self._fight, self._fight.thrower.name)
        return tuple(part for part in say_turn(self._fight, (name,)) if part != "Your throw.")

    def starts(self) -> list[Offer]:
        """Who may throw first: the two sides' leaders, then the rest of a party."""
        fight = self._fight
        if winner := fight.cut_winner:
            first, second = (Action.of("first", n) for n in (winner, fight.opposite(winner).name))
            return [
                Offer("Throw first", first, speech=("Throw first?",)),
                Offer("Throw second", second, speech=("Throw second?",)),
            ]
        (leader, *party), (opponent, *_) = fight.sides
        return [self._offer("first", one, "{} throws first") for one in (leader, opponent, *party)]

    def _offer(
        self, verb: str, who: Fighter, label: str, note: str = "", ahead: str = "", after: str = ""
    ) -> Offer:
        """An action on one fighter. The voice says their name, with words `ahead` or `after`."""
        speech = tuple(filter(None, [ahead, say_name(self._fight, who.name), after]))
        label = label.format(name_of(self._fight, who.name))
        return Offer(label, Action.of(verb, who.name), note, speech)

    @property
    def needs_hand(self) -> bool:
        """Whether the damage of a hit is unknown. One card can only be a High Card."""
        return self.hand is None and len(self._fight.possible_hands) > 1

    def hands(self) -> list[Offer]:
        hands = self._fight.possible_hands if self._fight.turn else []
        return [Offer(hand.label, Action.of("hand", hand.word)) for hand in hands]

    def step_hand(self, step: int) -> Action | None:
        hands = self._fight.possible_hands
        if self.hand:
            hands = [hand for hand in hands[::step] if (hand - self.hand.hand) * step > 0]
        return Action.of("hand", hands[0].word) if hands else None

    def extras(self) -> list[Offer]:
        fight = self._fight
        note = "Whoever is struck takes the damage, allies too. Choose, then press HIT."
        others = [one for one in fight.standing if one not in (fight.thrower, fight.target)]
        offers = [self._offer("aim", one, "Target {}", note, ahead="Target") for one in others]
        # To offer it only at 6 to 10 cards would tell of a hidden count.
        might = fight.thrower.count_hidden and fight.rules.has("all_in") and not fight.all_in
        if might or fight.may_go_all_in:
            note = "Draw every card and score the best five, for double damage."
            offers.append(Offer("Go all in", Action("all_in"), note))
        return offers

    def calls(self) -> list[Offer]:
        """The calls that have no button."""
        fight = self._fight
        if not fight.rules.has("flourish") or fight.target.flourished:
            return []
        note = f"Once a fight, {name_of(fight, fight.target.name)} may use a cape or hat."
        return [Offer("Flourish", Action("flourish"), note)]

    def yields(self) -> list[Offer]:
        note = "That fighter is out."
        able = self._fight.standing if self._fight.turn else ()
        return [self._offer("yield", one, "{} yields", note, after="yields.") for one in able]

    def recounts(self) -> list[Recount]:
        return [] if self.is_over else [self._recount(one) for one in self._fight.standing]

    def _recount(self, fighter: Fighter) -> Recount:
        label = f"Recount {name_of(self._fight, fighter.name)}"
        count = count_of(fighter)
        fewest = 0 if self.has_begun else 1

        def set_to(cards: int) -> Action:
            return Action.of("recount", fighter.name, max(fewest, min(MAX_CARDS, cards)))

        def change_by(cards: int) -> Action:
            return set_to(fighter.cards + cards)

        speech = "Recount", say_name(self._fight, fighter.name)
        if fighter.public_count is not None:
            counts = range(fewest, MAX_CARDS + 1)
            return Recount(label, count, fighter.cards, counts, set_to, speech)
        note = "The count is hidden, so give only the change."
        return Recount(label, count, 0, range(-99, 100), change_by, speech, note)

    def rematch(self) -> list[Action]:
        """The opening lines of the same fight again, with its wounds if they carry."""
        fight = self._fight
        lines = (self.rules.against_a_foe() if fight.boss else self.rules).actions()
        for one in fight.fighters:
            cards = fight.starting_count(one)
            if one.is_boss:
                lines.append(Action.of("boss", one.name, cards, f"decks={one.decks}"))
            else:
                wounds = 0 if one.name in STAND_IN_NAMES else wounds_after([fight])[one.name]
                lines.append(Action.of("fighter", one.name, starting_cards(cards, wounds)))
            if one.talent:
                lines.append(Action.of("talent", one.name, one.talent))
            if one.name_hidden:
                lines.append(Action.of("hide", one.name, "name"))
            if one.count_hidden:
                lines.append(Action.of("hide", one.name, "count"))
        lines += fight.telling.actions()
        if fight.hit_rates:
            lines.append(Action.of("hit_rates", *(round(100 * rate) for rate in fight.hit_rates)))
        return [*lines, Action.of("paces", fight.paces)] if fight.paces else lines
