"""Taking a sign-up sheet into the roster, without undoing what the organiser has done since.

The station remembers what each row said. So when the sheet comes again, only the cells that have
changed in it count, and a name that was corrected, merged or removed does not come back.
"""

from typing import Any

from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.changes.people import (
    changed_details,
    some_of,
    untaught_packs,
    with_gaps_filled,
)
from duelstation.evening.player import Player, name_key
from duelstation.journal import FORMER_NAME, SHEET_ROW

_MOST_NAMED = 20


class ImportSheet(Change):
    source: str  # the file's name
    players: list[Player]

    def make(self, draft: DraftEvening) -> Done:
        self._forget_earlier_sheet(draft)
        roster = draft.roster
        names = {row.name: _on_roster(draft, row.name) for row in self.players}
        left_off = [name for name, now in names.items() if roster.was_removed(now)]
        if len(left_off) == len(names):  # such a list can only be meant to bring them back
            left_off = []
        for name in left_off:
            del names[name]

        before = {now: roster.find(now) for now in names.values()}
        after: dict[str, Player] = {}
        for row in self.players:
            if now := names.get(row.name):
                known = after.get(now) or before[now]
                after[now] = _updated(draft, known, row) if known else row._replace(name=now)
        roster.put(after.values())
        self._remember_rows(draft)

        added = [now for now, known in before.items() if not known]
        updated = [
            after[now].name + changed_details(known, after[now])
            for now, known in before.items()
            if known and known != after[now]
        ]
        corrected = [
            f"{name} ({now})" for name, now in names.items() if name_key(now) != name_key(name)
        ]
        lists = {
            "Added": added,
            "Updated": updated,
            "Known by another name now": corrected,
            "Removed earlier, so left off": left_off,
        }
        notes = [f"{label}: {some_of(some, _MOST_NAMED)}." for label, some in lists.items() if some]
        if left_off:
            notes.append("To bring one back, add them by themselves.")
        notes += untaught_packs(draft, after.values())
        counts = {"added": len(added), "updated": len(updated)}
        counts["unchanged"] = len(after) - len(added) - len(updated)
        words = ", ".join(f"{count} {what}" for what, count in counts.items())
        source = "".join(filter(str.isprintable, self.source))
        return Done(f"{words}, from {source}.", notes=notes, counts=counts)

    def _forget_earlier_sheet(self, draft: DraftEvening) -> None:
        """A different sheet on a later evening is a new event, to which anyone may sign up.

        A short list is only latecomers, and a sheet that lacks no player is the old one, grown.
        """
        roster = draft.roster
        rows = draft.store.contents.facts[SHEET_ROW]
        earlier = [key for key, row in rows.items() if row["evening"] < draft.number]
        expected = {roster.todays_name(key) for key in earlier}
        expected = {name_key(name) for name in expected if not roster.was_removed(name)}
        listed = {name_key(roster.todays_name(row.name)) for row in self.players}
        is_new_event = 2 * len(listed) > len(earlier) and not expected <= listed
        # Those who went with everyone, by `roster remove --all`, are filed under evening 0.
        kept_from = draft.number if is_new_event else 1
        former = roster.former_names
        forgotten = [key for key, fact in former.items() if fact["evening"] < kept_from]
        draft.set_facts(FORMER_NAME, dict.fromkeys(forgotten))
        if is_new_event:
            draft.set_facts(SHEET_ROW, dict.fromkeys(earlier))

    def _remember_rows(self, draft: DraftEvening) -> None:
        rows = draft.store.contents.facts[SHEET_ROW]
        for player in self.players:
            key = name_key(player.name)
            row = rows.get(key, {}) | _filled_cells(player) | {"evening": draft.number}
            if row != rows.get(key):
                draft.set_facts(SHEET_ROW, {key: row})


def _on_roster(draft: DraftEvening, name: str) -> str:
    """The roster's spelling of a row's name, so that two rows for one player meet."""
    now = draft.roster.todays_name(name)
    return (draft.roster.find(now) or Player(now)).name


def _updated(draft: DraftEvening, known: Player, row: Player) -> Player:
    """A blank cell never wipes a detail, and one that is as it was never overrules an edit."""
    rows = draft.store.contents.facts[SHEET_ROW]
    remembered = rows.get(name_key(row.name))
    if remembered is None:  # the name may have been corrected in the sheet too
        former = draft.roster.former_names
        spellings = (key for key in former if former[key].get("now") == known.name)
        remembered = next((rows[key] for key in spellings if key in rows), None)
    is_other_name = name_key(row.name) != name_key(known.name)
    if remembered is None and is_other_name:
        return with_gaps_filled(known, row)
    cells = _filled_cells(row)
    fields = [field for field in cells if cells[field] != (remembered or {}).get(field)]
    updated = known._replace(**{field: getattr(row, field) for field in fields})
    return updated._replace(name=known.name) if is_other_name else updated


def _filled_cells(player: Player) -> dict[str, Any]:
    return {field: value for field, value in player.as_fact().items() if value}
