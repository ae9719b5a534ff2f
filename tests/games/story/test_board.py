"""A game that gives only a board still has a scene, a summary and a result."""

import pytest

from duelstation.games.story import Board, Panel, Seat, StagedTable, StorySpec, Table, Trait
from duelstation.record import Action


class Dare(Table):
    @classmethod
    def words(cls):
        text = {"title": "Dare", "blurb": "", "ask": {"die": "Roll."}, "say": {"won": "Bo wins."}}
        return text | {"help": {}, "show": {"won": {"result": "Bravo"}}}

    def play(self):
        yield from self.roll("die")
        self.say("won", heading=True)

    def board(self):
        return Board("One roll", (Panel("Bo", "6", "bold", active=True), Panel("Ann", out=True)))

    def report(self):
        return {"winners": ["Bo"]}


class StagedDare(Dare, StagedTable):
    look = "yarn"


@pytest.mark.parametrize(("script", "result"), [(Dare, "Bo wins."), (StagedDare, "Bravo")])
def test_a_board_gives_the_seats_the_status_and_the_names(script, result):
    spec = StorySpec("dare", script)
    story = spec.new_game().apply(Action.of("die", 6))
    seats = Seat("Bo", "6", (Trait("bold"),), is_active=True), Seat("Ann", is_out=True)
    assert story.scene.seats == seats
    assert (story.scene.look, story.scene.stage.result) == (script.look, result)
    assert story.summary() == "One roll; Bo wins."
    assert spec.result(story).names == ("Bo", "Ann")
