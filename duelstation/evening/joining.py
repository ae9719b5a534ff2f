"""Joins the evenings, players, packs and changes in a backup with those from since a loss."""

from collections.abc import Iterator
from typing import Any

from duelstation.evening.player import name_key
from duelstation.journal import ADVENTURE, CHANGE, EVENING, GAME, PACK, PLAYER, Merge


def join_evenings(merge: Merge) -> None:
    """For the journal, which by itself only lets each of its facts replace the backup's."""
    _drop_what_changes_dropped(merge)
    _join_queues(merge)
    _join_players(merge)
    _join_packs(merge)
    _join_adventure(merge)
    merge.facts[CHANGE] = _joined_changes(merge.backup.facts[CHANGE], merge.facts[CHANGE])


def _drop_what_changes_dropped(merge: Merge) -> None:
    """What a change or an undo has dropped since, such as an evening, must not come back."""
    for number, change in merge.mine.facts[CHANGE].items():
        if change == merge.backup.facts[CHANGE].get(number):
            continue
        for (kind, key, *fields), _, new in change["edits"]:
            is_dropped = not fields and new is None and key not in merge.mine.facts[kind]
            if is_dropped and (kind, key) not in merge.doubted:
                merge.backup.facts[kind].pop(key, None)


def _join_queues(merge: Merge) -> None:
    in_doubt = {key for kind, key in merge.doubted if kind == EVENING}
    if merge.loss or merge.is_new_journal:
        then = merge.loss.get("tonight", 1)
        if then < merge.backup.tonight:
            _renumber_evenings(merge, then)
        if then < merge.backup.tonight or merge.is_new_journal:
            in_doubt.add(str(merge.backup.tonight))
    evenings = merge.facts[EVENING]
    for key in in_doubt & evenings.keys():
        evenings[key] = _joined_evening(merge.backup.facts[EVENING].get(key, {}), evenings[key])


def _join_players(merge: Merge) -> None:
    players = merge.facts[PLAYER]
    older = merge.backup.facts[PLAYER]
    if merge.is_new_journal:  # someone typed in again since the loss has only a name
        for key, fact in players.items():
            given = {detail: value for detail, value in fact.items() if value}
            players[key] = older.get(key, fact) | given
    elif merge.loss:  # only the lost come back, since any others were removed on purpose
        lost = {key: fact for key, fact in older.items() if (PLAYER, key) in merge.untouched}
        merge.backup.facts[PLAYER] = lost


def _begun_again(merge: Merge, kind: str) -> Iterator[tuple[str, Any, Any]]:
    """The key, the backup's fact and the new one, of each that was made afresh since a loss."""
    for key, older in merge.backup.facts[kind].items():
        if key in merge.facts[kind] and (merge.is_new_journal or (kind, key) in merge.doubted):
            yield key, older, merge.facts[kind][key]


def _join_packs(merge: Merge) -> None:
    for key, older, newer in _begun_again(merge, PACK):
        merge.facts[PACK][key] = newer | {"cards": older["cards"] | newer["cards"]}


def _join_adventure(merge: Merge) -> None:
    """A part that was imported again has a new id, and must not come back beside itself."""
    for key, older, newer in _begun_again(merge, ADVENTURE):
        parts = newer.get("parts", {})
        names = {(part["kind"], name_key(part["name"])) for part in parts.values()}
        lost = {
            part_id: part
            for part_id, part in older.get("parts", {}).items()
            if (part["kind"], name_key(part["name"])) not in names
        }
        merge.facts[ADVENTURE][key] = older | newer | {"parts": lost | parts}


def _renumber_evenings(merge: Merge, then: int) -> None:
    """After the loss, the journal gave the number `then` to the backup's last evening."""
    facts = merge.facts
    shift = merge.backup.tonight - then
    for game_id, fact in facts[GAME].items():
        if game_id not in merge.backup.games:
            facts[GAME][game_id] = fact | {"evening": fact.get("evening", 1) + shift}
    evenings = {int(key): fact for key, fact in facts[EVENING].items() if key.isdecimal()}
    facts[EVENING] = {str(n + shift if n >= then else n): fact for n, fact in evenings.items()}


def _joined_changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """A change that was made since the loss may have taken the number of one in the backup."""
    joined = dict(old)
    numbers = {change["id"]: number for number, change in old.items()}
    last = max(map(int, old), default=0)
    for number in sorted(new, key=int):
        change = new[number]
        if change["id"] in numbers:
            joined[numbers[change["id"]]] = change
        else:
            last = max(last + 1, int(number))
            joined[str(last)] = change
    return joined


def _joined_evening(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """One evening, from its halves before and after the loss."""
    draws = [*old.get("past_showdowns", []), old.get("showdown")]
    draws += [*new.get("past_showdowns", []), new.get("showdown")]
    by_id = {draw["id"]: draw for draw in draws if draw}
    ended = {draw["id"] for half in (old, new) for draw in half.get("past_showdowns", [])}
    going_on = [one for one in by_id if one not in ended]
    showdown = by_id.pop(going_on[-1]) if going_on else None
    played = old.get("played", {}) | new.get("played", {})
    challenges = old.get("challenges", {}) | new.get("challenges", {})
    return (
        old
        | new
        | {
            "foes": old.get("foes", {}) | new.get("foes", {}),
            "challenges": {key: pair for key, pair in challenges.items() if key not in played},
            "played": played,
            "order": list(dict.fromkeys(old.get("order", []) + new.get("order", []))),
            "showdown": showdown,
            "past_showdowns": list(by_id.values()),
        }
    )
