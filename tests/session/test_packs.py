"""Teaching a pack at a stand, and whose pack the camera reads."""

import numpy as np
import pytest

from duelstation.cards import parse_cards
from duelstation.devices.buttons import Button
from duelstation.devices.clips import clip_for
from duelstation.devices.feed import Frame
from duelstation.evening.changes import AddPlayer, EditPlayer, RemovePack
from duelstation.games.story import Draw
from duelstation.session.station import syllabus
from duelstation.session.station.teaching import Teaching
from duelstation.vision import ASIDE_HINT, FOREIGN_HINT, ORDINARY, UNO, teaching
from tests.packs import WHOLE, StandInEyes, jpeg, lessons
from tests.session.lane import Lane
from tests.session.stand_in_feed import StandInFeed

DUEL = "fighter Ada 52", "fighter Bo 52"


class Stand(Lane):
    """A lane with one camera, and a stand-in for what it sees."""

    def __init__(self, data, eyes):
        self.eyes = eyes
        self.feed = StandInFeed(Frame(0, np.zeros((48, 64, 3), np.uint8)))
        super().__init__(data, [self.feed])
        self.packs = self.session.evening.packs
        self.settle()

    @property
    def top(self):
        return self.session.modes.top

    @property
    def reads(self):
        request = self.session.cameras.request
        return request and request.pack

    def go(self, *labels):
        for label in labels:
            self.choose(label)

    def show(self, design="", fault="", seconds=0):
        """One frame of it, which the session then takes; and then so many seconds."""
        self.eyes.shown, self.eyes.fault = design, fault
        self.settle()
        cameras = self.session.cameras
        request = cameras.request
        self.feed.latest = frame = Frame(
            self.feed.latest.number + 1, self.feed.latest.picture.copy()
        )
        self.wait_until(
            lambda: (
                cameras.request != request
                or (cameras.answer_to(request) and cameras.sight.frame is frame.picture)
            )
        )
        self.settle()
        self.wait(seconds)

    def faces(self, name):
        return {card: face.jpeg for card, face in self.packs.find(name).faces.items()}

    def enrol(self, **packs):
        for name, pack in packs.items():
            self.session.organiser.do(AddPlayer({"name": name, "pack": pack}))


@pytest.fixture
def stand(tmp_path, monkeypatch):
    with Stand(tmp_path, StandInEyes(monkeypatch)) as stand:
        yield stand


@pytest.fixture
def lesson(stand):
    """A new Tarot pack, whose first card is asked for."""
    stand.go("Station", "Packs", "Teach a new pack", "Tarot", "Teach the 52 cards")
    return stand


def test_a_whole_tarot_pack_is_taught_with_no_press_between_cards(lesson):
    asked = []
    for course in "Teach knights and trumps", "Teach the jokers":
        while isinstance(lesson.top, Teaching):
            asked.append(lesson.ear.last)
            lesson.show(lesson.top.subject.name)
        assert lesson.session.modes.notice == f"Tarot has {len(asked)} cards."
        lesson.choose(course)
    assert asked[:2] == ["Ace. Wands.", "Two. Wands."] and asked[10] == "Page. Wands."
    assert (
        asked[51:53] == ["King. Swords.", "Knight. Wands."] and asked[-1] == "Trump. Twenty. One."
    )
    faces = lesson.faces("tarot")
    assert len(faces) == 78 and all(faces[name] == jpeg(name) for name in [*WHOLE, "trump-16"])
    assert lesson.session.evening.store.contents.facts["change"] == {}


def test_teaching_resumes_after_a_power_cut_and_past_what_was_skipped(lesson, tmp_path):
    lesson.show("Ac")
    lesson.press("NEXT")
    lesson.wait(2)
    lesson.show("3c")
    lesson.close()
    with Stand(tmp_path, lesson.eyes) as again:
        again.go("Station", "Packs", "Tarot", "Teach the 52 cards")
        assert again.ear.last == "Four. Wands." and set(again.faces("tarot")) == {"Ac", "3c"}


def test_a_card_in_hand_is_not_learnt_while_others_are_skipped(lesson):
    lesson.press("NEXT")
    lesson.show("4c")
    lesson.press("NEXT NEXT", pause=0.5)
    lesson.show("4c", seconds=2)
    lesson.show("4c")
    assert lesson.faces("tarot") == {"4c": jpeg("4c")}


def test_the_card_just_learnt_is_no_trouble_at_first_and_is_never_learnt_twice(lesson):
    lesson.show("Ac")
    lesson.show("Ac", seconds=4)
    assert lesson.ear.last == "Two. Wands." and Button.HIT not in lesson.top.controls()
    lesson.wait(30)
    assert lesson.ear.sentences[-2:] == ["Two. Wands.", "Shown before."]
    assert set(lesson.faces("tarot")) == {"Ac"}


def test_a_twin_can_be_accepted_or_the_first_of_the_two_taught_again(lesson):
    lesson.show("3c")  # by mistake
    lesson.show("2c")
    lesson.show("3c", seconds=2)
    assert lesson.top.advice == "That looks just like Ace of Wands."
    lesson.press("DODGE")
    lesson.show("", seconds=2)
    lesson.show("Ac")
    lesson.show("3c")
    lesson.show("2c", seconds=2)
    lesson.press("HIT")
    lesson.show("2c")
    designs = {"Ac": "Ac", "2c": "2c", "3c": "3c", "4c": "2c"}
    assert lesson.faces("tarot") == {name: jpeg(design) for name, design in designs.items()}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (teaching.BLURRED, "blurred"),
        (teaching.COVERED, "covered"),
        (teaching.TOO_FAR, "closer"),
        (teaching.MISSHAPEN, "square"),
    ],
)
def test_a_fault_that_lasts_is_said_once(lesson, fault, words):
    lesson.ear.phrases.clear()  # those of the menus that led here
    lesson.show("Ac", fault, seconds=1)
    assert lesson.ear.last == "Ace. Wands."
    for _ in range(10):  # an unsteady hand
        lesson.show(seconds=0.25)
        lesson.show("Ac", fault, seconds=0.5)
    assert words in lesson.ear.last and lesson.ear.sentences[-2] == "Ace. Wands."
    assert lesson.packs.taught == [] and not lesson.ear.unrecorded


def test_the_first_joker_is_not_taken_for_the_second(stand):
    stand.go("Station", "Packs", "Teach a new pack", "Period pack", "Teach the jokers")
    for design in "red", "red", "black":
        stand.show(design)
    assert stand.faces("period pack") == {"Jk": jpeg("red"), "Jb": jpeg("black")}


def test_one_card_is_taught_again_and_a_pack_is_removed_after_a_question(stand):
    stand.packs.teach("Old", lessons(["As", "Kh", "back"]))
    for label, name in ("K of Hearts", "Kh"), ("back", "back"):
        stand.session.modes.go_home()
        stand.go("Station", "Packs", "Old", "Teach one card again", label)
        stand.show(f"new {name}")
    assert stand.faces("old") == {"As": jpeg("As"), "Kh": jpeg("new Kh"), "back": jpeg("new back")}
    stand.choose("Remove the pack")
    assert stand.packs.taught == ["Old"]
    stand.press("HIT")
    assert stand.packs.taught == [] and stand.top.title == "Packs"


@pytest.mark.parametrize("deck", ["off", "tarot", "uno"])
def test_every_card_that_is_asked_for_has_a_recording(deck):
    subjects = [one for course in syllabus.courses(deck) for one in course.subjects]
    assert [phrase for one in subjects for phrase in one.speech if not clip_for(phrase)] == []


def test_tarot_duels_uno_from_the_cut_on_and_after_a_restart(stand, tmp_path):
    tarot = stand.packs.teach("Tarot", lessons(WHOLE))
    stand.enrol(Ada="tarot", Bo="")
    stand.go("The evening", "Roster", "Bo", "Choose their pack", "Uno")
    stand.begin(*DUEL)
    for pack, cut, words in (
        (tarot.for_reader, "Jh", "Page."),
        (UNO, "Qh", "Skip."),
    ):
        assert stand.reads is pack
        stand.top.take_read(parse_cards(cut))
        stand.settle()
        assert stand.ear.last.startswith(words)
    stand.press("NEXT")
    assert stand.reads is UNO
    stand.top.take_read(parse_cards("Ah 2d 3c 5s 9s"))
    stand.press("DODGE")
    stand.session.organiser.do(EditPlayer("Ada", {"name": "Adah"}))
    stand.close()
    with Stand(tmp_path, stand.eyes) as again:
        again.session.play(again.session.games.waiting[0])
        again.settle()
        assert again.reads.name == "Tarot"
        again.press("DODGE")
        again.top.take_read(parse_cards("Ah 4d 4c 6s 8s"))
        again.settle()
        assert again.top.warning() == "Shown before in this fight: Red Draw Two"


def test_the_house_rule_gives_a_pack_to_those_with_none(stand):
    stand.enrol(Ada="Ordinary")
    stand.begin("rule deck uno", *DUEL, "first Ada")
    assert stand.reads is ORDINARY
    stand.press("DODGE")
    assert stand.reads is UNO
    for player, pack in ("Ada", ORDINARY), ("Bo", UNO):
        stand.begin("rule deck uno", f"player {player}", "difficulty pair", game="check")
        assert stand.reads is pack


def test_a_pack_that_is_not_taught_is_said_once_and_played_on_the_buttons(stand):
    stand.packs.teach("Tarot", lessons(["As"]))
    stand.begin("rule deck tarot", *DUEL, "first Ada")
    assert stand.reads.name == "Tarot" and not stand.top.warning()
    stand.session.organiser.do(RemovePack("Tarot"))
    stand.wait(40)
    assert stand.reads is None and "needs the pack Tarot taught" in stand.top.warning()
    stand.press("PLUS HIT")
    stand.wait(40)
    assert stand.fight.throws == 1
    assert stand.ear.sentences.count("The camera needs this pack taught.") == 1


@pytest.mark.parametrize(("hint", "words"), [(FOREIGN_HINT, "Wrong pack"), (ASIDE_HINT, "aside")])
def test_a_stray_card_is_spoken_of(stand, hint, words):
    stand.begin(*DUEL, "first Ada")
    stand.show(fault=hint, seconds=10)
    assert words in stand.ear.last and not stand.ear.unrecorded


def test_a_story_reads_and_shows_each_players_pack_unless_one_is_shared(stand):
    stand.enrol(Ada="Uno", Bo="Ordinary", Cy="")
    stand.settings["rules.deck"] = "tarot"
    tarot = stand.packs.teach("Tarot", lessons(WHOLE))
    opening = "edition 2", "setup cards=camera", "setup begin", "players 3"
    stand.begin(*opening, "name Ada", "name Cy", "name Bo", game="end-of-days")
    story = stand.top
    while not isinstance(story.prompt.question, Draw):
        stand.press("NEXT")
    for pack, card in (tarot.for_reader, "5h"), (UNO, "9h"):
        assert stand.reads is pack
        story.take_read(parse_cards(card))
        stand.settle()
    view = stand.session.view
    laid = [piece for piece in view.game.scene.stage.pieces if piece.card]
    assert [view.show.pack_of(piece.drawer).name for piece in laid] == ["Tarot", "Uno"]
    stand.press("BACK next")
    stand.go("Share one pack", "Ordinary")
    assert stand.reads is ORDINARY


def test_the_deck_check_asks_for_the_pack_and_misses_only_cards_that_it_has(stand):
    pack = stand.packs.teach("Neapolitan", lessons(["As", "7h", "cavallo"]))
    stand.go("Station", "Deck check", "Neapolitan")
    assert stand.reads is pack.for_reader and stand.top.missing == set(parse_cards("As 7h"))
