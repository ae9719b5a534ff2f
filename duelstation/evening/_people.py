"""Changes to who is who: a name corrected, two entries made one, a player removed.

Each reaches the roster, the games, the challenges and the brackets, and is saved whole or not at
all. A game's lines stay as they were played, and its fact says what its players are called now.
"""

from collections.abc import Collection
from dataclasses import replace

from duelstation.errors import RuleError, counted, quoted
from duelstation.evening._entry import Entry
from duelstation.evening._evening import Evening
from duelstation.evening._player import MAX_SPECIALTIES, Player, name_key
from duelstation.evening._showdowns import Place

_CHALLENGES_NAMED = 3


def rename_player(evening: Evening, was: str, player: Player) -> str:
    """Gives the roster's entry for `was` this name and these details."""
    old, other = evening.roster.require(was), evening.roster.find(player.name)
    if other and other != old:
        raise RuleError(f"{other.name} is already on the roster; to make them one, merge them.")
    if not other and _has_games_or_challenges(evening, player.name):
        raise RuleError(
            f"The name {player.name} already has games or challenges; if they are {old.name}'s, "
            "merge that name into this one first."
        )
    _hand_over(evening, old.name, player)
    return f"{old.name} is now {player.name}, in every game and challenge."


def merge_players(evening: Evening, source: str, into: str) -> str:
    """Gives all that was `source`'s to another player. The first need not be on the roster."""
    kept, gone = evening.roster.require(into), evening.roster.find(source)
    if name_key(source) == name_key(into):
        raise RuleError("A merge needs two different entries.")
    if evening.roster.is_stand_in(source):
        raise RuleError(f"{source} stands for whoever plays; give each game away in the history.")
    if not (gone or _has_games_or_challenges(evening, source)):
        raise RuleError(f"No player, game or challenge has the name {quoted(source)}.")
    gone = gone or Player(source)
    games = _hand_over(evening, source, _with_gaps_filled(kept, gone))
    return f"{gone.name} is merged into {kept.name}, with {counted(games, 'game')}."


def remove_players(evening: Evening, names: Collection[str]) -> None:
    with evening.together():
        evening.roster.remove(names)
        evening.queue.withdraw_players(names)


def effects_of_removing(evening: Evening, names: Collection[str]) -> list[str]:
    """What `remove_players` does to the queue and the showdown, in sentences."""
    keys, queue, effects = set(map(name_key, names)), evening.queue, []
    titles = [
        challenge.title
        for challenge in queue.waiting
        if not challenge.stage and keys & {name_key(challenge.left), name_key(challenge.right)}
    ]
    if len(titles) > _CHALLENGES_NAMED:
        effects.append(f"Their {len(titles)} challenges are withdrawn.")
    else:
        effects += [f"The challenge {title} is withdrawn." for title in titles]
    places = queue.showdowns.places_of(names)
    if len(places) > 1:
        effects.append(f"{len(places)} of them leave the showdown, and lose their bouts.")
    elif places:
        others = [name for seat, name in places[0].bout.present if seat != places[0].seat]
        opponent = others[0] if others else "their next opponent"
        effects.append(f"They leave the showdown, so {opponent} goes through without a duel.")
    return effects


def _has_games_or_challenges(evening: Evening, name: str) -> bool:
    queue = evening.queue
    waiting = {name_key(side) for one in queue.waiting for side in (one.left, one.right)}
    is_due = name_key(name) in waiting or queue.showdowns.places_of([name])
    return bool(is_due or evening.history.games_of(name))


def _with_gaps_filled(kept: Player, other: Player) -> Player:
    specialties: dict[str, str] = {}
    for specialty in *kept.specialties, *other.specialties:
        specialties.setdefault(name_key(specialty), specialty)
    return Player(
        kept.name,
        tuple(specialties.values())[:MAX_SPECIALTIES],
        kept.deck or other.deck,
        kept.talent or other.talent,
        kept.skill or other.skill,
    )


def _hand_over(evening: Evening, old: str, player: Player) -> int:
    """Makes `old` this player everywhere, and returns how many games that was."""
    entries = _renamed_games(evening, old, player.name)  # which may refuse, so it comes first
    with evening.together():
        _keep_one_place(evening, old, player.name)  # while the games still match the bracket
        for entry in entries:
            evening.history.file_renamed(entry)
        for number in range(1, evening.number + 1):
            evening.queue_of(number).rename(old, player.name)
        if evening.roster.find(old):
            evening.roster.remove([old])
        evening.roster.merge([player])
    return len(entries)


def _renamed_games(evening: Evening, old: str, new: str) -> list[Entry]:
    entries, is_name_proved = [], False
    for entry in evening.history.games_of(old):
        names = [new if name_key(name) == name_key(old) else name for name in entry.players]
        pairs = zip(entry.namings()[-1], names, strict=True)
        renamed = replace(entry, renamed=tuple(pair for pair in pairs if pair[0] != pair[1]))
        is_fight = entry.spec.has_standings
        if len({*map(name_key, names)}) < len({*map(name_key, entry.players)}):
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

    def worth(place: Place) -> tuple[int, bool]:
        return place.round, name_key(dict(place.bout.present)[place.seat]) == name_key(new)

    showdowns.withdraw(sorted(places, key=worth)[:-1])
