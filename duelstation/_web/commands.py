"""What an organiser can change. Each runs on the screen's thread, and says what it did."""

import random
from collections.abc import Callable

from duelstation._ui.screen import Desk
from duelstation._web.evening_view import showdown_id
from duelstation._web.form import Form
from duelstation.errors import RuleError
from duelstation.evening import Player, name_key, player_from
from duelstation.games.huckster import HouseRules


def save_player(desk: Desk, form: Form) -> str:
    """`was` is the name of the player being edited, and empty for a new one."""
    roster, was = desk.library.evening.roster, form.exact("was", "")
    player = player_from({field: form.text(field, "") for field in Player._fields})
    is_other_name = name_key(was) != name_key(player.name)
    if was and not roster.find(was):
        raise RuleError(f"{was} is no longer on the roster.")
    if is_other_name and (known := roster.find(player.name)):
        raise RuleError(f"{known.name} is already on the roster.")
    if was and is_other_name:
        roster.remove([was])
    roster.merge([player])
    if was and is_other_name:
        return f"{was} is now {player.name}. Games and challenges keep the old name."
    return f"{player.name} is {'saved' if was else 'on the roster'}."


def remove_player(desk: Desk, form: Form) -> str:
    desk.library.evening.roster.remove([form.exact("name")])
    return f"{form.exact('name')} is off the roster."


def add_challenge(desk: Desk, form: Form) -> str:
    names = _names(desk, [form.text("left"), form.text("right")])
    desk.library.evening.queue.add(*names)
    return f"{' v '.join(names)} is in the queue.{_strangers(desk, names)}"


def move_challenge(desk: Desk, form: Form) -> str:
    desk.library.evening.queue.move(form.exact("challenge"), form.number("place"))
    return ""


def withdraw(desk: Desk, form: Form) -> str:
    queue = desk.library.evening.queue
    challenge = queue.find(form.exact("challenge"))
    queue.withdraw(challenge.id)
    return f"{challenge.title} is withdrawn."


def walk_over(desk: Desk, form: Form) -> str:
    desk.library.walk_over(form.exact("challenge"), form.exact("winner"))
    return f"{form.exact('winner')} wins by a walkover."


def draw_showdown(desk: Desk, form: Form) -> str:
    seeds = _names(desk, form.texts("names"))
    random.shuffle(seeds)
    desk.library.evening.queue.draw_showdown(seeds)
    return f"The showdown is drawn, for {len(seeds)} players."


def end_showdown(desk: Desk, form: Form) -> str:
    queue = desk.library.evening.queue
    if not queue.showdown or showdown_id(queue.showdown) != form.exact("showdown"):
        raise RuleError("That showdown has already been ended.")
    queue.end_showdown()
    return "The showdown is ended. Its games stay in the history."


def set_rule(desk: Desk, form: Form) -> str:
    name = form.text("name").lower()
    rules = HouseRules().set(name, form.text("value"))
    desk.settings[f"rules.{name}"] = list(rules.damage) if name == "damage" else rules.value(name)
    return "Saved, for games that begin from now on."


def void(desk: Desk, form: Form) -> str:
    desk.library.void(form.exact("game"))
    return "The game is void."


def restore(desk: Desk, form: Form) -> str:
    desk.library.restore(form.exact("game"))
    return "The result counts again."


def credit(desk: Desk, form: Form) -> str:
    names = _names(desk, form.texts("names"))
    desk.library.credit(form.exact("game"), names)
    return f"The fight now belongs to {' and '.join(names)}."


def new_evening(desk: Desk, form: Form) -> str:
    """`after` is the evening that the page thinks it is."""
    evening = desk.library.evening
    if form.number("after") != evening.number:
        raise RuleError(f"It is already evening {evening.number}.")
    evening.begin_next()
    return f"Evening {evening.number} has begun."


COMMANDS: dict[str, Callable[[Desk, Form], str]] = {
    command.__name__.replace("_", "-"): command
    for command in (
        save_player,
        remove_player,
        add_challenge,
        move_challenge,
        withdraw,
        walk_over,
        draw_showdown,
        end_showdown,
        set_rule,
        void,
        restore,
        credit,
        new_evening,
    )
}


def _names(desk: Desk, typed: list[str]) -> list[str]:
    """Spelt as on the roster, for those who are on it."""
    roster = desk.library.evening.roster
    return [(roster.find(name) or player_from({"name": name})).name for name in typed]


def _strangers(desk: Desk, names: list[str]) -> str:
    roster = desk.library.evening.roster
    return "".join(f" {name} is not on the roster." for name in names if not roster.find(name))
