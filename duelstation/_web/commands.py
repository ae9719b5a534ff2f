"""The organiser's commands by their routes' names, and the fields that each takes."""

from collections.abc import Callable

from duelstation._session import Organiser
from duelstation._web.form import Form
from duelstation.evening import Player, player_from


def _player(form: Form) -> Player:
    return player_from({field: form.text(field, "") for field in Player._fields})


COMMANDS: dict[str, Callable[[Organiser, Form], str]] = {
    "save-player": lambda do, form: do.save_player(_player(form), form.exact("was", "")),
    "remove-player": lambda do, form: do.remove_player(form.exact("name")),
    "add-challenge": lambda do, form: do.add_challenge(form.text("left"), form.text("right")),
    "move-challenge": lambda do, form: do.move_challenge(
        form.exact("challenge"), form.number("place")
    ),
    "withdraw": lambda do, form: do.withdraw(form.exact("challenge")),
    "walk-over": lambda do, form: do.walk_over(form.exact("challenge"), form.exact("winner")),
    "draw-showdown": lambda do, form: do.draw_showdown(do.as_on_roster(form.texts("names"))),
    "end-showdown": lambda do, form: do.end_showdown(form.exact("showdown")),
    "set-rule": lambda do, form: do.set_rule(form.text("name"), form.text("value")),
    "void": lambda do, form: do.void(form.exact("game")),
    "restore": lambda do, form: do.restore(form.exact("game")),
    "credit": lambda do, form: do.credit(form.exact("game"), do.as_on_roster(form.texts("names"))),
    "new-evening": lambda do, form: do.new_evening(form.number("after")),
    "merge-players": lambda do, form: do.merge_players(form.text("name"), form.text("into")),
    "both-absent": lambda do, form: do.both_absent(form.exact("challenge")),
    "bring-back": lambda do, form: do.bring_back(form.exact("showdown"), form.number("seat")),
}
