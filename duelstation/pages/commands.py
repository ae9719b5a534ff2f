"""The organiser's changes by their routes' names, and the fields that each takes."""

import re
from collections.abc import Callable
from functools import partial

from duelstation.evening import NewPictures, Player, changes
from duelstation.evening.adventure import own_adventure, part_from
from duelstation.pages.form import Form


def _details(form: Form) -> dict[str, str]:
    return {field: form.text(field) for field in Player._fields if form.has(field)}


def _save_player(form: Form) -> changes.Change:
    if was := form.exact("was", ""):
        return changes.EditPlayer(was, _details(form), _details(form.part("before")))
    return changes.AddPlayer(_details(form))


def _credit(form: Form) -> changes.Change:
    before = form.exact_texts("before") if form.has("before") else None
    return changes.Credit(form.exact("game"), form.texts("names"), before)


def _save_part(kind: str, form: Form) -> changes.Change:
    part_id = form.exact("part", "")
    pictures = NewPictures()

    def picture_id(sent: str) -> str:
        """The page sends back the id of a picture that it leaves as it is."""
        return sent if re.fullmatch("[0-9a-f]{16}", sent) else pictures.add(sent)

    part = part_from(kind, form.part("fields").as_sent(), picture_id)
    return changes.SavePart(part, part_id, pictures.jpegs)


def _change_number(form: Form) -> int | None:
    return form.number("number") if form.has("number") else None


COMMANDS: dict[str, Callable[[Form], changes.Change]] = {
    "save-player": _save_player,
    "remove-player": lambda form: changes.RemovePlayers([form.exact("name")]),
    "add-challenge": lambda form: changes.AddChallenge(form.text("left"), form.text("right")),
    "move-challenge": lambda form: changes.MoveChallenge(
        form.exact("challenge"), form.number("place")
    ),
    "withdraw": lambda form: changes.Withdraw(form.exact("challenge")),
    "walk-over": lambda form: changes.WalkOver(form.exact("challenge"), form.exact("winner")),
    "draw-showdown": lambda form: changes.DrawShowdown(form.texts("names")),
    "end-showdown": lambda form: changes.EndShowdown(form.exact("showdown")),
    "set-rule": lambda form: changes.SetRule(
        form.text("name"), form.text("value"), form.text("before", "")
    ),
    "void": lambda form: changes.Void(form.exact("game")),
    "restore": lambda form: changes.Restore(form.exact("game")),
    "credit": _credit,
    "new-evening": lambda form: changes.NewEvening(form.number("after")),
    "merge-players": lambda form: changes.MergePlayers(form.text("name"), form.text("into")),
    "both-absent": lambda form: changes.BothAbsent(form.exact("challenge")),
    "bring-back": lambda form: changes.BringBack(form.exact("showdown"), form.number("seat")),
    "count-as-bout": lambda form: changes.CountAsBout(form.exact("game")),
    "reopen-showdown": lambda form: changes.ReopenShowdown(form.exact("showdown")),
    "add-fight": lambda form: changes.AddFight(form.exact("foe"), form.texts("names")),
    "name-evening": lambda form: changes.NameEvening(form.text("title"), form.text("date")),
    "name-adventure": lambda form: changes.NameAdventure(form.text("title")),
    "own-adventure": lambda form: changes.ImportAdventure(own_adventure()),
    "save-foe": partial(_save_part, "foe"),
    "save-check": partial(_save_part, "check"),
    "move-part": lambda form: changes.MovePart(form.exact("part"), form.number("place")),
    "remove-part": lambda form: changes.RemovePart(form.exact("part")),
    "undo": lambda form: changes.Undo(_change_number(form)),
    "redo": lambda form: changes.Redo(_change_number(form)),
}
