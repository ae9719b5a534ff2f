"""Making characters, and the Master's changes to them."""

from duelstation.games.story import Option, Script, Table
from duelstation.games.supers import limits
from duelstation.games.supers.character import Character, Power
from duelstation.games.supers.checks import Checks
from duelstation.games.supers.limits import ANY_COST, POINTS, STATS

_BANDS = {
    "major": [limits.MAJOR_COSTS],
    "minor": [limits.MINOR_COSTS],
    "two_minor": [limits.MINOR_COSTS] * 2,
}
_WHAT_IS_LEFT_OF = {"pf": "health", "pp": "patience", "agi": "agility"}


def new_npc(table: Table, taken: list[str]) -> Script[Character]:
    name = yield from table.name("name", table.text["npcs"] + table.text["heroes"], taken)
    table.say("building", name=name)
    builds = table.text.get("npc_builds", {})  # the first edition has none, and so does not ask
    options = [
        Option(label.lower(), label, "PF {}, PP {}, AGI {}".format(*numbers))
        for label, numbers in builds.items()
    ]
    build = yield from table.choose("build", [*options, Option("own", "Point by point")], name=name)
    if build != "own":
        return Character(name, True, *builds[build.title()])
    pf = yield from table.number("pf", STATS[1:], 10, name=name, left="")
    pp = yield from table.number("pp", STATS, 5, name=name, left="")
    agi = yield from table.number("agi", STATS, 5, name=name)
    return Character(name, True, pf, pp, agi)


def new_hero(table: Table, taken: list[str]) -> Script[Character]:
    name = yield from table.name("name", table.text["heroes"] + table.text["npcs"], taken)
    table.say("building", name=name)
    heroes = {}
    options = []
    effects = table.text["powers"]
    for label, (pf, pp, agi, costs) in table.text["builds"].items():
        word = label.lower().replace(" ", "_")
        listed = ", ".join(f"{power} {cost}" for power, cost in costs.items())
        powers = [Power(p, len(costs) == 1, cost, effects[p]) for p, cost in costs.items()]
        heroes[word] = Character(name, False, pf, pp, agi, powers)
        options.append(Option(word, label, f"PF {pf}, PP {pp}, AGI {agi}; {listed}"))
    if table.edition > 1:  # so that a table that only presses NEXT gets a mixed team
        first = len(taken) % len(options)
        options = options[first:] + options[:first]
    options.append(Option("own", "Point by point", weight=4))
    build = yield from table.choose("build", options, name=name)
    return (yield from _point_by_point(table, name)) if build == "own" else heroes[build]


def _point_by_point(table: Table, name: str) -> Script[Character]:
    """Builds a hero. Each question offers what the 50 points still allow; AGI takes the rest."""
    if table.setup["builds"] == "free":
        counts = range(1, limits.MOST_POWERS + 1)
        bands = [ANY_COST] * (yield from table.number("power_count", counts, 1, name=name))
    else:
        bands = _BANDS[(yield from table.choose("powers", name=name))]
    powers: list[Power] = []
    left = POINTS
    for place, band in enumerate(bands):
        # A point is kept back for each power still to come, and one for PF.
        most = left - len(bands) + place
        powers.append((yield from _new_power(table, name, powers, band, left, most)))
        left -= powers[-1].cost
    words = f"{left} points are left."
    pf = yield from table.number("pf", range(1, left + 1), left // 3 + 1, name=name, left=words)
    left -= pf
    words = f"AGI gets the rest of {left}."
    pp = yield from table.number("pp", range(left + 1), left // 2, name=name, left=words)
    return Character(name, False, pf, pp, left - pp, powers)


def _new_power(
    table: Table, owner: str, known: list[Power], band: range, left: int, most: int
) -> Script[Power]:
    ideas = table.text["powers"]
    costs = range(band[0], min(band[-1], most) + 1)
    name = yield from table.name("power_name", list(ideas), [p.name for p in known], name=owner)
    cost = yield from table.number("cost", costs, 10, power=name, left=left)
    if band == ANY_COST and cost == limits.MAJOR_COSTS[0]:
        major = yield from table.agree("major", power=name)
    else:
        major = band == limits.MAJOR_COSTS or cost > limits.MINOR_COSTS[-1]
    effects = [ideas[name], *ideas.values()] if name in ideas else list(ideas.values())
    effect = yield from table.name("side_effect", effects, power=name, name=owner)
    return Power(name, major, cost, effect)


def show_sheet(table: Checks, character: Character) -> None:
    table.new_scene("sheet", name=character.name)
    table.say("stats", **vars(character))
    if is_glass(table, character):
        table.say("glass")
    for place, power in enumerate(character.powers):
        fields = power._asdict()
        fields |= {"size": power.size, "uses": power.uses, "most": power.cost // 5}
        table.say("power", power=power.name, **fields)
        if attribute := table.attribute_of(character, place):
            table.say("power_adds", attribute=attribute)
    for slot, value in character.day_values.items():
        table.say("day_card", name=character.name, what=character.label_of(slot), value=value)


def is_glass(table: Table, character: Character) -> bool:
    """The first edition judged NPCs by a rule that is meant for a hero's 50 points."""
    return character.has_low_attribute and (table.edition == 1 or not character.is_npc)


def edit_sheet(table: Checks, character: Character) -> Script[bool]:
    """Takes the Master's changes, and returns whether the character stays in the campaign."""
    name = character.name
    powers = character.powers
    while True:
        show_sheet(table, character)
        without = ["power"] if len(powers) == limits.MOST_POWERS else []
        *changes, last = table.options("change", without, nothing=8, retire=0.3)
        costs = [Option(f"cost{n}", f"Points in {p.name}") for n, p in enumerate(powers, 1)]
        options = [*changes, *costs, last]
        what = yield from table.choose("change", options, name=name)
        label = next(option.label for option in options if option.word == what)
        if what == "nothing":
            return True
        if what == "retire":
            if (yield from table.agree("retire", name=name)):
                return False
        elif what == "power":
            yield from learn_power(table, character)
        elif what.startswith("cost"):
            place = int(what[-1]) - 1
            cost = powers[place].cost
            cost = yield from table.number("value", ANY_COST, cost, name=name, what=label)
            powers[place] = powers[place]._replace(cost=cost)
        else:
            yield from _change_number(table, character, what, label)


def learn_power(table: Table, character: Character) -> Script[None]:
    name = character.name
    power = yield from _new_power(table, name, character.powers, ANY_COST, POINTS, POINTS)
    character.powers.append(power)
    table.say("learns", name=name, power=power.name)


def _change_number(table: Table, character: Character, what: str, label: str) -> Script[None]:
    ranges = {"health": range(character.pf + 1), "xp": limits.XP, "pf": STATS[1:]}
    allowed = ranges.get(what, STATS)
    before = getattr(character, what)
    value = yield from table.number("value", allowed, before, name=character.name, what=label)
    set_number(character, what, value)
    if what == "health" and value > before:
        table.say("heals", name=character.name, health=value)


def set_number(character: Character, what: str, value: int) -> None:
    before = getattr(character, what)
    setattr(character, what, value)
    if current := _WHAT_IS_LEFT_OF.get(what):  # which moves with a permanent change
        moved = getattr(character, current) + value - before
        setattr(character, current, max(0, min(STATS[-1], moved)))
