"""What the guided duel says at each step: on the screen, and aloud."""

from typing import NamedTuple

from duelstation.games.spoken import Speech

_GO_ON = "Press next to go on."
_NO_CARDS = "With no cards, press next."


class Lesson(NamedTuple):
    words: str
    speech: Speech = ()


PACES = Lesson(
    "Two duellists stand back to back. PLUS and MINUS set their paces, and NEXT starts the count.",
    ("Back to back.", "Plus and minus set the paces."),
)
PACING = Lesson("They walk apart as the voice counts, and then turn.")
CUT = Lesson(
    "Each side cuts its deck, and shows the camera that one card. No cards? Press NEXT.",
    ("Show one card.", _NO_CARDS),
)
FIRST = Lesson(
    "The higher cut chooses who throws first. Step to that with PLUS or MINUS, and press NEXT.",
    (_GO_ON,),
)
SHOW = Lesson(
    "The thrower draws five cards. Fan them, and hold them still for the camera. "
    "No cards? Press NEXT.",
    ("Show five cards.", _NO_CARDS),
)
DEALT = Lesson(
    "The thrower draws five cards, and shows them. This time the station deals, and reads its own.",
    ("Show five cards.",),
)
HIT = Lesson(
    "The hand sets the damage. They throw one card of it, and you watch that card. "
    "It strikes: press HIT.",
    ("They throw one card. If it strikes, press hit.",),
)
STEP = Lesson(
    "The side that was hit discards, and throws next. You can give any hand yourself: "
    "press PLUS twice, then MINUS.",
    ("Step to a hand with plus and minus.",),
)
DODGE = Lesson(
    "The station always takes your word over the camera's. This throw misses: press DODGE.",
    ("This throw misses. Press dodge.",),
)
UNDO = Lesson(
    "A wrong call? Anything can be undone, as far back as you like. Press BACK.",
    ("A wrong call? Press back.",),
)
PAUSE = Lesson(
    "Hold BACK for a second, to open the pause menu.",
    ("Hold back for the menu.",),
)
PAUSED = Lesson(
    "Here you can correct a count, give up a fight, or leave. NEXT goes back to the fight.",
    (_GO_ON,),
)
LAST_THROW = Lesson(
    "Many throws later, one deck is nearly gone. Whoever runs out of cards loses: press HIT.",
    ("Run out of cards, and you lose. Press hit.",),
)
ENDING = Lesson(
    "A real duel is saved by itself, and HIT would start a rematch. Press NEXT to finish.",
    (_GO_ON,),
)
IN_TURN = SHOW, HIT, STEP, DODGE, UNDO, PAUSE, LAST_THROW
