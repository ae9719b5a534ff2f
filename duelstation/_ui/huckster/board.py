"""Draws a fight: both sides' decks above, and the throw, its result or the winner below."""

from duelstation._look import theme
from duelstation._ui import card_art
from duelstation._ui.canvas import Box, Canvas
from duelstation._ui.huckster import narration
from duelstation.evening import Challenge
from duelstation.games.huckster import Fight, Fighter, Throw
from duelstation.record import Action

_TOP, _SIDES_HEIGHT, _MIDDLE_WIDTH = 6, 208, 196
COUNT_SIZE = 160  # its digits stand more than a quarter of the screen high


def regions(canvas: Canvas) -> tuple[Box, Box, Box, Box]:
    """The left side, the middle, the right side, and the stage below them."""
    top = Box(8, _TOP, canvas.area.w - 16, _SIDES_HEIGHT)
    left, rest = top.split((top.w - _MIDDLE_WIDTH) / 2 - 8, 8)
    middle, right = rest.split(_MIDDLE_WIDTH, 8)
    return left, middle, right, Box(8, top.bottom + 6, top.w, 176)


def draw_sides(canvas: Canvas, fight: Fight, active: str | None) -> None:
    left, _, right, _ = regions(canvas)
    for side, box in zip(fight.sides, (left, right), strict=True):
        if len(side) == 1:
            _draw_fighter(canvas, fight, side[0], box, active)
            continue
        columns = box.columns(1 + (len(side) > 4), 4)
        cells = [
            cell for column in columns for cell in column.rows(-(-len(side) // len(columns)), 4)
        ]
        for fighter, cell in zip(side, cells, strict=False):
            _draw_party_member(canvas, fight, fighter, cell, active)


def _tag(fight: Fight, fighter: Fighter, active: str | None) -> str:
    if fighter.name in fight.winners:
        return "WINNER"
    if fighter.out:
        return "OUT"
    role = ""
    if fighter.name == active:
        role = "THROWS"
    elif active and fight.boss and fighter.name == fight.target.name:
        role = "TARGET"
    return " · ".join(
        filter(
            None, [role, "empty, still in" * (narration.count_of(fighter) == "0"), fighter.talent]
        )
    )


def _draw_fighter(
    canvas: Canvas, fight: Fight, fighter: Fighter, box: Box, active: str | None
) -> None:
    lit = fighter.name == active or fighter.name in fight.winners
    colour = theme.FAINT if fighter.out and not lit else theme.BRASS if lit else theme.CREAM
    canvas.panel(box, lit)
    canvas.text(fighter.public_name, box.inset(14).strip(9, 32), 28, colour, theme.POSTER)
    count = narration.count_of(fighter)
    # Three of the poster face's wide digits would have to shrink; the plain face's need not.
    face = theme.POSTER if len(count) < 3 else theme.PLAIN
    canvas.text(count, box.inset(12).strip(48, 132), COUNT_SIZE, colour, face)
    canvas.text(
        _tag(fight, fighter, active),
        box.inset(12).strip(180, 20),
        18,
        theme.EMBER if fighter.out else theme.CREAM,
    )


def _draw_party_member(
    canvas: Canvas, fight: Fight, fighter: Fighter, box: Box, active: str | None
) -> None:
    lit = fighter.name == active
    colour = theme.FAINT if fighter.out else theme.BRASS if lit else theme.CREAM
    canvas.panel(box, lit)
    size = min(box.h * 0.9, box.w * 0.27)
    words, count = box.inset(8).split(box.w - 16 - size * 1.4, 2)
    middle = box.h / 2
    canvas.text(
        fighter.public_name, words.strip(middle - 21, 24), min(24, box.w / 8), colour, align="left"
    )
    canvas.text(
        _tag(fight, fighter, active), words.strip(middle + 3, 18), 14, theme.DUST, align="left"
    )
    canvas.text(narration.count_of(fighter), count, size, colour, theme.POSTER, "right")


def draw_odds(canvas: Canvas, box: Box, chance: float, hit_rate: int) -> None:
    figures, percent = box.strip(0, 18), round(chance * 100)
    canvas.text(f"{percent}%", figures, 16, theme.BRASS, align="left")
    canvas.text(f"at {hit_rate}% hits", figures, 13, theme.DUST)
    canvas.text(f"{100 - percent}%", figures, 16, align="right")
    canvas.meter(box.strip(19, 9), chance)


def _draw_hand(canvas: Canvas, fight: Fight, throw: Throw | None, area: Box, places: int) -> None:
    if throw and not throw.cards:
        canvas.panel(area.inset(0, 8))
        canvas.text("on the referee's word", area.inset(16), 24, theme.DUST)
    elif throw:
        card_art.draw_cards(canvas, throw.cards, area, fight.rules.value("deck"), throw.unsure)
    else:
        card_art.draw_cards(canvas, [None] * places, area)


def _halves(stage: Box) -> tuple[Box, Box]:
    return stage.split(stage.w * 0.56, 12)


def draw_throw(canvas: Canvas, fight: Fight, stage: Box, last_call: bool) -> None:
    """With `last_call`, the previous throw's result stays up until a hand is shown."""
    (left, right), throw, due = _halves(stage), fight.throw, fight.cards_due
    thrower, target = (narration.name_of(fight, f.name) for f in (fight.thrower, fight.target))
    heading = throw.hand.label if throw else f"{thrower}, show {due} card{'s' * (due > 1)}"
    canvas.text(
        heading,
        left.strip(0, 52),
        44 if throw else 32,
        theme.BRASS if throw else theme.CREAM,
        theme.POSTER,
    )
    _draw_hand(canvas, fight, throw, left.strip(56, 118), due)
    if throw is None and last_call:
        _draw_call(canvas, fight, right)
        return
    canvas.panel(right)
    right = right.inset(12)
    if throw is None:
        canvas.paragraph(
            "Show the hand to the camera, or step to it with PLUS and MINUS.",
            right.inset(8, 8),
            21,
            theme.DUST,
        )
        return
    damage = fight.damage(throw.hand, fight.target)
    canvas.text(
        "all in: double damage" if fight.all_in else "damage at stake",
        right.strip(8, 26),
        20,
        theme.DUST,
    )
    canvas.text(
        "ALL" if damage is None else str(damage),
        right.strip(38, 96),
        104,
        theme.EMBER,
        theme.POSTER,
    )
    canvas.text(f"if it hits {target}", right.strip(140, 28), 21)


def _draw_call(canvas: Canvas, fight: Fight, box: Box) -> None:
    outcome = fight.outcome
    assert outcome is not None
    canvas.panel(box, lit=True)
    colour = theme.SAGE if outcome.call in ("dodge", "flourish") else theme.EMBER
    canvas.text(
        narration.CALL_NAMES[outcome.call], box.inset(14).strip(14, 64), 58, colour, theme.POSTER
    )
    canvas.paragraph(narration.consequence(fight), box.inset(14).strip(82, 84), 32)


def draw_result(canvas: Canvas, fight: Fight, stage: Box) -> None:
    outcome = fight.outcome
    assert outcome is not None
    left, right = _halves(stage)
    canvas.text(
        outcome.throw.hand.label if outcome.throw else "No hand shown",
        left.strip(0, 52),
        44,
        theme.DUST,
        theme.POSTER,
    )
    _draw_hand(canvas, fight, outcome.throw, left.strip(56, 118), 0)
    _draw_call(canvas, fight, right)


def draw_next_up(canvas: Canvas, box: Box, challenge: Challenge | None) -> None:
    star = box.strip(28, 56) if challenge else box.strip(46, 130)
    card_art.draw_sign(canvas, theme.STAR, star, theme.BRASS)
    if challenge:
        canvas.text("Next up", box.strip(94, 30), 24, theme.BRASS, theme.POSTER)
        canvas.text(challenge.left, box.strip(128, 28), 23)
        canvas.text("against", box.strip(156, 18), 15, theme.DUST)
        canvas.text(challenge.right, box.strip(174, 28), 23)


def draw_ending(canvas: Canvas, fight: Fight, stage: Box, last: Action | None, beat: int) -> None:
    """The suits at either side dance to the `beat` for a Royal Flush."""
    canvas.panel(stage, lit=True)
    canvas.text(
        narration.verdict(fight), stage.inset(110).strip(18, 80), 62, theme.BRASS, theme.POSTER
    )
    if fight.winners:
        canvas.paragraph(narration.ending(fight, last), stage.inset(110).strip(100, 64), 23)
    for suit, x in enumerate((18, 62, stage.w - 102, stage.w - 58)):
        hop = 22 * (-1) ** (beat + suit) * narration.earns_dance(fight)
        colour = theme.EMBER if suit in (1, 2) else theme.CREAM
        card_art.draw_sign(canvas, suit, Box(stage.x + x, stage.y + 68 + hop, 40, 40), colour)
