"""Brings up every screen but the story games', with the longest content. Each stop is at rest."""

from duelstation.evening.adventure import Foe, own_adventure
from duelstation.evening.changes import (
    AddChallenge,
    AddFight,
    AddPlayer,
    EndShowdown,
    ImportAdventure,
)
from duelstation.games.huckster.limits import MAX_TOLD
from duelstation.session.huckster.paces import Paces
from duelstation.session.modes import Confirm, Menu, Paged, Pick, Wait
from duelstation.session.station.button_test import ButtonTest
from duelstation.session.station.camera_sides import CameraSides
from duelstation.session.station.key_learning import KeyLearning
from tests.screen.fit import LONG_NAMES

LEFT, RIGHT = LONG_NAMES[:2]
FULL_HOUSE, ROYAL_FLUSH = "show Ts Th Td Qc Qs", "show As Ks Qs Js Ts"
CALLED = "The Weeping Woman of Widowmaker's Meadow"
TOLD = ("Somewhere beyond the lamplight, something immense remembers you. " * 3)[:MAX_TOLD]
DUEL = (
    f'rule talents on; fighter "{LEFT}" 52; fighter "{RIGHT}" 52; talent "{LEFT}" fierce; paces 3'
)
PARTY = "; ".join(f'fighter "{name}" 52' for name in LONG_NAMES)
TELLING = "; ".join(f'tell {kind} "{TOLD}"' for kind in ("entrance", "struck", "defeated"))
FOE = f'boss Secret 416 decks=8; hide Secret name; tell called "{CALLED}"; {TELLING}; paces 3'
# Rows that turn the picture, end the tour, or belong to the stories.
_NOT_CHOSEN = (
    "Rotation",
    "Story games",
    "Main menu",
    "Resume",
    "Make the draw",
    "Take everyone",
    "Withdraw",
)
_MOST_ROWS = 16


def later(station, seconds):
    station.now += seconds
    station.settle()


def sign_up(station):
    do = station.session.organiser.do
    for name in [*LONG_NAMES, *(f"{LEFT[:-1]}{digit}" for digit in "0123456789+&")]:
        do(
            AddPlayer(
                {"name": name, "specialties": "Sharpshooting, Lockpicking", "skill": "expert"}
            )
        )
    do(ImportAdventure(own_adventure()))
    do(AddChallenge(LONG_NAMES[2], LONG_NAMES[3]))
    parts = station.session.evening.adventure.parts
    do(AddFight(next(one for one in parts if isinstance(parts[one], Foe)), LONG_NAMES))


def fight(station, record, first):
    station.open_game(record)
    yield "waiting"
    station.press("NEXT")
    later(station, 1.6)
    yield "pacing"
    later(station, 3)
    yield "cut"
    station.act(f'first "{first}"')
    later(station, 5)
    later(station, 2)
    yield "turn"
    station.press("HIT")
    yield "question"
    station.press("BACK")
    station.act(FULL_HOUSE)
    later(station, 1.8)
    yield "rare hand"
    later(station, 1)
    yield "stake"
    station.act("hit")
    later(station, 3)
    yield "hit"
    station.act("show 2c 2d 5h 9s Kc")
    later(station, 3)
    yield "next hand"
    station.act("dodge")
    later(station, 3)
    yield "dodge"
    station.hold("BACK")
    yield "paused"
    station.press("BACK")
    station.screen.key_cards("Key the cards")
    station.settle()
    yield "keying"
    station.press("BACK")
    target = station.fight.target.name
    station.act(f'recount "{target}" 6; hand high_card; hit')
    later(station, 3.5)
    yield "last stand"
    later(station, 1)
    yield "low"
    station.act("dodge")
    station.act(f"{ROYAL_FLUSH}; hit")
    later(station, 3.5)
    yield "knockout"
    later(station, 11)
    yield "ending"
    station.screen.leave()


def fights(station):
    lone = f'fighter "{LEFT}" 52; {FOE}'
    for kind, record in {"duel": DUEL, "party": f"{PARTY}; {FOE}", "foe": lone}.items():
        for stop in fight(station, record, LEFT):
            yield f"{kind} {stop}"
    check = (
        f'tell name "{CALLED}"; tell passed "{TOLD}"; player "{LEFT}"; difficulty three_of_a_kind'
    )
    station.open_game(check, "check")
    yield "check"
    station.act(FULL_HOUSE)
    later(station, 3)
    yield "check passed"
    station.screen.leave()


def guided_duel(station):
    """From a first start, with cameras that see no cards."""
    yield "the guide's offer"
    for buttons in ("BACK", "DODGE", "NEXT", "", "NEXT", "NEXT", "PLUS", "HIT", "PLUS PLUS MINUS"):
        station.press(buttons)
        later(station, 0.1 if buttons == "NEXT" else 4)
        if station.session.game and station.screen.prompt.has_begun:
            later(station, 2.5)
            later(station, 2.5)
        yield f"guide {station.screen.coaching()}"
    for lesson in ("dodge", "undo", "pause"):
        station.press("NEXT", pause=3)
        yield f"guide after {lesson}"
    station.hold("BACK")
    yield "guide paused"
    station.press("NEXT HIT")
    later(station, 15)
    yield "guide ending"
    station.press("NEXT")
    yield "guide verdicts"
    station.press("NEXT")


def learning_keys(station):
    station.session.modes.open(learning := KeyLearning(station.session.settings))
    for key in ("shift+f5", "escape", "hold pagedown", "hold pagedown", *["escape"] * 14):
        station.session.attempt(lambda key=key: learning.take(key))
        station.settle()
        yield f"learning {learning.question}"
    station.press("NEXT")
    yield "learnt keys"


def showdown(station):
    queue = station.session.evening.queue
    queue.draw_showdown([player.name for player in station.session.evening.roster.players])
    for pair in range(13):
        later(station, 6)
        if pair in (4, 12):
            yield f"draw {pair}"
    station.press("BACK")
    for seconds in [50] + [8] * 6:
        later(station, seconds)
        yield f"slide {station.screen.slide.kind}"
    station.press("BACK")
    station.session.organiser.do(EndShowdown(queue.showdown.id))
    queue.draw_showdown(LONG_NAMES[:3])
    station.settle()
    station.press("BACK")
    for _ in range(2):
        bout = next(one for one in queue.waiting if one.stage)
        station.session.modes.open(Paces.for_duel(station.session, bout))
        station.settle()
        name = station.screen.round
        yield name
        station.press("NEXT NEXT")
        station.act(FULL_HOUSE)
        later(station, 9)
        yield f"{name} stake"
        station.act(f"{ROYAL_FLUSH}; hit")
        later(station, 15)
        yield f"{name} won"
        station.screen.leave()


def all_menus(station):
    """It changes the rules and the settings on its way."""
    station.session.evening.queue.draw_showdown(LONG_NAMES)
    station.settle()
    station.press("BACK")
    yield from menus(station, set())
    session = station.session
    unlisted = [
        CameraSides(session),
        ButtonTest(session.machine, lambda *_: None),
        Wait(),
    ]
    for mode in unlisted:
        session.modes.open(mode)
        yield from menus(station, set())
        mode.close()


def menus(station, seen):
    """Each row of the menu on top, and each screen that a row leads to and is not yet `seen`."""
    session, mode = station.session, station.screen
    labels = tuple(row.label[:8] for row in mode.rows()[:4]) if isinstance(mode, Pick) else ()
    differs = isinstance(mode, Paged | Confirm) or "party" in mode.title
    if (kind := (type(mode), labels, differs and mode.title[:12])) in seen:
        return
    seen.add(kind)
    for _ in range(mode.page_count() if isinstance(mode, Paged) else 1):
        station.settle()
        station.wait_for(lambda: "Counting" not in station.words)
        yield f"{type(mode).__name__} {mode.title}"
        if isinstance(mode, Paged):
            station.press("MINUS")
    for place in range(min(_MOST_ROWS, len(mode.rows()))) if isinstance(mode, Menu) else ():
        if mode not in session.modes:
            session.modes.open(mode)
        station.station.step()
        mode.list.place = place
        session.attempt(lambda: None)
        station.station.step()
        row = mode.list.current
        yield f"{type(mode).__name__} {row.label}"
        below = list(session.modes)
        if not row.label.startswith(_NOT_CHOSEN) and not session.game:
            session.attempt(row.action)
            station.settle()
        if station.screen not in below and not session.game:
            yield from menus(station, seen)
        while station.screen not in below:
            station.screen.close()
