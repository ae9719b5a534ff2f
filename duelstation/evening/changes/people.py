"""Changes to who is who: a name corrected, two entries made one, a player removed.

Each reaches the roster, the games, the challenges and the brackets. A game's lines stay as they
were played, and its fact says what its players are called now.
"""

from collections.abc import Iterable
from dataclasses import replace

from duelstation.errors import RuleError, counted, in_a_row, quoted
from duelstation.evening.changes.change import Change, Done, DraftEvening
from duelstation.evening.entry import Entry
from duelstation.evening.evening import Evening
from duelstation.evening.player import MAX_SPECIALTIES, Player, name_key, with_new_name
from duelstation.evening.player_details import player_from
from duelstation.evening.showdowns import BracketPlace
from duelstation.journal import SHEET_ROW


class AddPlayer(Change):
    fields: dict[str, str]  # as typed

    def make(self, draft: DraftEvening) -> Done:
        player = player_from(self.fields)
        if known := draft.roster.find(player.name):
            raise RuleError(f"{known.name} is already on the roster.")
        draft.roster.put([player])
        return Done(f"{player.name} is on the roster.", notes=untaught_packs(draft, [player]))


class EditPlayer(Change):
    """Changes only the given fields, so that two organisers can edit one player."""

    name: str
    fields: dict[str, str]  # as typed
    before: dict[str, str] = {}  # what the organiser saw in them

    def make(self, draft: DraftEvening) -> Done:
        old = draft.roster.require(self.name)
        wanted = player_from({"name": old.name} | self.fields)
        seen = player_from({"name": old.name} | self.before)
        for field in self.before:
            if getattr(old, field) not in (getattr(seen, field), getattr(wanted, field)):
                now = _detail(old, field)
                raise RuleError(f"{old.name} has just been changed elsewhere: {now}.")
        new = old._replace(**{field: getattr(wanted, field) for field in self.fields})
        if new.name != old.name:
            return _rename(draft, old, new)
        draft.roster.put([new])
        words = f"{new.name} is saved{changed_details(old, new)}."
        return Done(words, notes=untaught_packs(draft, [wanted]))


class MergePlayers(Change):
    """Gives all that was under one name to another player. The first need not be on the roster."""

    name: str
    into: str

    def make(self, draft: DraftEvening) -> Done:
        name = self.name
        kept = draft.roster.require(self.into)
        gone = draft.roster.find(name)
        if name_key(name) == name_key(kept.name):
            raise RuleError("A merge needs two different entries.")
        if draft.roster.is_stand_in(name):
            raise RuleError(f"{name} stands for whoever plays; give each game away in the history.")
        if not (gone or _has_games_or_challenges(draft, name)):
            raise RuleError(f"No player, game or challenge has the name {quoted(name)}.")
        if _is_fighting(draft, name) and _is_fighting(draft, kept.name):
            raise RuleError("Both are in fights that are not over; finish one of those first.")
        gone = gone or Player(name)
        games = _hand_over(draft, name, with_gaps_filled(kept, gone))
        words = f"{gone.name} is merged into {kept.name}, with {counted(games, 'game')}."
        return Done(words, notes=_still_showing(draft, kept.name))


class RemovePlayers(Change):
    """Takes players off the roster, the queue and the showdown. Their games stay."""

    names: list[str] | None  # None for everyone, after which any sheet starts afresh

    def make(self, draft: DraftEvening) -> Done:
        roster = draft.roster
        players = roster.players if self.names is None else map(roster.require, self.names)
        names = list(dict.fromkeys(player.name for player in players))
        roster.remove(names)
        draft.queue.withdraw_players(names)
        for name in names:
            roster.note_former(name, None, 0 if self.names is None else draft.number)
        if self.names is None:
            draft.set_facts(SHEET_ROW, dict.fromkeys(draft.store.contents.facts[SHEET_ROW]))
        verb = "is" if len(names) <= 1 else "are"
        words = f"{some_of(names, most=5) or 'Nobody'} {verb} off the roster."
        return Done(words, counts={"removed": len(names)})


def as_on_roster(evening: Evening, typed: Iterable[str]) -> list[str]:
    """Typed names, checked, and spelt as on the roster for those who are on it."""
    return [(evening.roster.find(name) or player_from({"name": name})).name for name in typed]


def some_of(names: list[str], most: int) -> str:
    """Like "Ann, Bo and 12 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return in_a_row(names)


def untaught_packs(evening: Evening, players: Iterable[Player]) -> list[str]:
    """A note, if any of their packs is unknown to the camera."""
    packs = dict.fromkeys(one.pack for one in players if one.pack)
    names = [name for name in packs if not evening.packs.has(name)]
    return [f"The camera has yet to be taught {some_of(names, most=5)}."] if names else []


def _detail(player: Player, field: str) -> str:
    """Like "talent wild"."""
    value = getattr(player, field)
    return f"{field} {(in_a_row(value) if field == 'specialties' else value) or 'none'}"


def changed_details(old: Player, new: Player) -> str:
    """Like " (deck 40; talent wild)"."""
    fields = [field for field in Player._fields[1:] if getattr(old, field) != getattr(new, field)]
    return f" ({'; '.join(_detail(new, field) for field in fields)})" if fields else ""


def rename_later_games(draft: DraftEvening, after: str | None, old: str, new: str) -> None:
    """When a correction is undone, the games played under the corrected name go back too."""
    for entry in draft.history.since(after):
        keys = set(map(name_key, entry.players))
        if name_key(old) in keys and name_key(new) not in keys - {name_key(old)}:
            renamed = _renamed(entry, old, new)
            if renamed.result.status != "unreadable":
                draft.history.file(entry.kept.id, renamed=dict(renamed.renamed) or None)


def _rename(draft: DraftEvening, old: Player, new: Player) -> Done:
    other = draft.roster.find(new.name)
    if other and other != old:
        raise RuleError(f"{other.name} is already on the roster; to make them one, merge them.")
    if not other and _has_games_or_challenges(draft, new.name):
        raise RuleError(
            f"The name {new.name} already has games or challenges; if they are {old.name}'s, "
            "merge that name into this one first."
        )
    _hand_over(draft, old.name, new)
    words = f"{old.name} is now {new.name}{changed_details(old, new)}, in every game and challenge."
    return Done(words, notes=_still_showing(draft, new.name), renamed=(old.name, new.name))


def _still_showing(draft: DraftEvening, name: str) -> list[str]:
    for entry in draft.history.entries(draft.number):
        if not entry.kept.closed and name in dict(entry.renamed).values():
            return ["An unfinished game shows the old name until it ends."]
    return []


def _is_fighting(evening: Evening, name: str) -> bool:
    fights = (one for one in evening.history.games_of(name) if one.spec.has_standings)
    return any(not one.kept.closed and one.result.status == "unfinished" for one in fights)


def _has_games_or_challenges(evening: Evening, name: str) -> bool:
    queue = evening.queue
    waiting = {name_key(side) for one in queue.waiting for side in one.players}
    is_due = name_key(name) in waiting or queue.showdowns.places_of([name])
    return bool(is_due or evening.history.games_of(name))


def with_gaps_filled(kept: Player, other: Player) -> Player:
    specialties: dict[str, str] = {}
    for specialty in *kept.specialties, *other.specialties:
        specialties.setdefault(name_key(specialty), specialty)
    return Player(
        kept.name,
        tuple(specialties.values())[:MAX_SPECIALTIES],
        kept.deck or other.deck,
        kept.talent or other.talent,
        kept.skill or other.skill,
        kept.pack or other.pack,
        kept.spoken or other.spoken,
    )


def _hand_over(evening: Evening, old: str, player: Player) -> int:
    """Makes `old` this player everywhere, and returns how many games that was."""
    entries = _renamed_games(evening, old, player.name)  # which may refuse, so it comes first
    _keep_one_place(evening, old, player.name)  # while the games still match the bracket
    for entry in entries:
        evening.history.file(entry.kept.id, renamed=dict(entry.renamed) or None)
    for number in range(1, evening.number + 1):
        evening.queue_of(number).rename(old, player.name)
    evening.roster.remove([old])
    evening.roster.put([player])
    evening.roster.note_former(old, player.name, evening.number)
    return len(entries)


def _renamed(entry: Entry, old: str, new: str) -> Entry:
    pairs = zip(entry.namings()[-1], with_new_name(entry.players, old, new), strict=True)
    return replace(entry, renamed=tuple((was, now) for was, now in pairs if was != now))


def _renamed_games(evening: Evening, old: str, new: str) -> list[Entry]:
    entries = []
    is_name_proved = False
    for entry in evening.history.games_of(old):
        renamed = _renamed(entry, old, new)
        is_fight = entry.spec.has_standings
        if len({*map(name_key, renamed.players)}) < len({*map(name_key, entry.players)}):
            if is_fight and entry.result.status in ("finished", "unfinished"):
                raise RuleError(
                    f"{old} and {new} are both in game {entry.kept.number}, so they seem to be two "
                    "people; void that game, or give it to the right players, first."
                )
        # The rules take a name in every fight or in none, so a season is not replayed for it.
        elif (is_fight and is_name_proved) or _can_be_told(entry, renamed):
            entries.append(renamed)
            is_name_proved |= is_fight
    return entries


def _can_be_told(entry: Entry, renamed: Entry) -> bool:
    """Whether the game replays under the new name. A story that does not keeps the old one."""
    if renamed.result.status != "unreadable" or entry.result.status == "unreadable":
        return True
    if entry.spec.has_standings:
        renamed.moves()  # raises the rules' own reason
    return False


def _keep_one_place(evening: Evening, old: str, new: str) -> None:
    """If both names are still in the showdown, the one that is further on keeps its place."""
    showdowns = evening.queue.showdowns
    places = showdowns.places_of([old, new])

    def worth(place: BracketPlace) -> tuple[int, bool]:
        return place.round, name_key(dict(place.bout.present)[place.seat]) == name_key(new)

    showdowns.withdraw(sorted(places, key=worth)[:-1])
