"""What the station plays for each event."""

from types import SimpleNamespace

import pytest

from duelstation.devices.effects import EFFECTS, effect_samples
from duelstation.devices.sound import TONES, Sound
from duelstation.games import SPECS, register
from duelstation.games.events import Event, EventKind
from duelstation.games.story import Board, StorySpec, Table
from duelstation.look.looks import LOOKS
from duelstation.screen import announce
from tests.games.helpers import STORIES


@pytest.fixture
def tones(monkeypatch):
    """The names of the tones that are played, without the click of each press."""
    played = []
    monkeypatch.setattr(Sound, "tone", lambda _, name: name == "press" or played.append(name))
    return played


class Dare(Table):
    @classmethod
    def words(cls):
        return {"title": "Dare", "blurb": "", "help": {}, "ask": {"die": "Roll.", "on": "Again?"}}

    def play(self):
        yield from self.roll("die")
        self.events.append(EventKind.SELF_HIT)
        while (yield from self.agree("on")):
            yield from self.roll("die")

    def board(self):
        return Board()

    def report(self):
        return {}


@pytest.fixture
def dare(start, monkeypatch):
    monkeypatch.setitem(SPECS, "dare", None)  # so that it is taken out again
    register(StorySpec("dare", Dare))
    station = start("[sound]\neffects = 0")
    station.choose("Dare")
    return station


def test_a_scripts_own_event_sounds_once_in_place_of_the_rolls(dare, tones):
    dare.press("NEXT HIT NEXT DODGE")
    assert tones == ["self", "lock", "win"]


def test_a_voided_story_is_not_cheered(dare, tones):
    dare.hold("BACK")
    dare.choose("Void the game")
    dare.press("HIT")
    assert "Void: no result." in dare.words and tones == []


def test_every_event_names_only_sounds_that_exist():
    tones, effects = [], []
    for loudness in 0, 1:
        sound = SimpleNamespace(tone=tones.append, play_effects=effects.extend, effects=loudness)
        sound.speak = lambda *_: None
        for kind in EventKind:
            for look in "", *LOOKS:
                announce(sound, {}, [Event(kind, look=look)])
    assert set(tones) == set(TONES) and set(effects) == set(EFFECTS)


def test_each_story_game_has_sounds_of_its_own():
    cards = [effect_samples(f"{SPECS[game].look} well") for game in STORIES]
    assert len(set(cards)) == len(STORIES) == 4


def test_a_storys_own_sounds_need_a_look():
    heard = []
    sound = SimpleNamespace(tone=heard.append, play_effects=heard.extend, effects=1)
    announce(sound, {}, [Event(EventKind.WENT_BADLY), Event(EventKind.DEATH)])
    assert heard == []


def test_a_death_is_heard_over_the_loss_that_caused_it():
    effects, kinds = [], [EventKind.DIE_ROLLED] * 2 + [EventKind.WENT_BADLY, EventKind.DEATH]
    sound = SimpleNamespace(tone=None, play_effects=effects.extend, effects=1)
    announce(sound, {}, [Event(kind, look="quietus") for kind in kinds])
    assert effects == ["quietus death", "quietus dice"]


@pytest.fixture
def speaker(monkeypatch):
    """Notes the effects that are played, and each sentence that takes the place of the last."""
    heard = SimpleNamespace(effects=[], sentences=[])
    monkeypatch.setattr(Sound, "play_effects", lambda _, names: heard.effects.extend(names))
    monkeypatch.setattr(Sound, "speak", lambda _, words, lead_in: heard.sentences.append(words))
    return heard


def land_a_hit(station):
    station.open_game("fighter Left 52; fighter Right 13; first Left; hand pair")
    station.press("HIT")


def test_a_press_cuts_the_voice_short_before_its_own_words(start, speaker):
    land_a_hit(start())
    assert speaker.sentences[-2:] == [[], ["A hit!", "Right side,", "Discard three.", "Ten left."]]
    assert speaker.effects == ["hit"]


def test_brief_talk_keeps_the_orders_and_the_effects(start, speaker):
    land_a_hit(start('[sound]\ntalk = "brief"'))
    assert "Discard three." in speaker.sentences[-1] and speaker.effects == ["hit"]
    assert "Ten left." not in speaker.sentences[-1]


def test_without_effects_there_are_tones_and_all_the_talk(start, speaker, tones):
    land_a_hit(start("[sound]\neffects = 0"))
    assert "Ten left." in speaker.sentences[-1]
    assert (speaker.effects, tones) == ([], ["hit"])
