"""Making characters, and the Master's changes to them."""

from duelstation.games.story import Option, Script, Table
from duelstation.games.supers import _character as limits
from duelstation.games.supers._character import Character, Power


def new_npc(table: Table, taken: list[str]) -> Script[Character]:
    name = yield from table.name("name", table.text["npcs"] + table.text["heroes"], taken)
    pf = yield from table.number("pf", limits.STATS[1:], 10, name=name, left="")
    pp = yield from table.number("pp", limits.STATS, 5, name=name, left="")
    return Character(
        name, True, pf, pp, (yield from table.number("agi", limits.STATS, 5, name=name))
    )


def new_hero(table: Table, taken: list[str]) -> Script[Character]:
    """Each question offers only what the 50 points still allow, and AGI takes the rest."""
    name = yield from table.name("name", table.text["heroes"] + table.text["npcs"], taken)
    builds = {
        label.lower().replace(" ", "_"): (label, *build)
        for label, build in table.text["builds"].items()
    }
    options = [
        Option(
            word,
            label,
            f"PF {pf}, PP {pp}, AGI {agi}; " + ", ".join(f"{p} {c}" for p, c in costs.items()),
        )
        for word, (label, pf, pp, agi, costs) in builds.items()
    ]
    build = yield from table.choose(
        "build", [*options, Option("own", "Point by point", weight=4)], name=name
    )
    if build != "own":
        _, pf, pp, agi, costs = builds[build]
        ready = [
            Power(p, len(costs) == 1, cost, table.text["powers"][p]) for p, cost in costs.items()
        ]
        return Character(name, False, pf, pp, agi, ready)

    if table.setup["builds"] == "free":
        bands = [limits.ANY_COST] * (
            yield from table.number("power_count", range(1, limits.MOST_POWERS + 1), 1, name=name)
        )
    else:
        kinds = {
            "major": [limits.MAJOR_COSTS],
            "minor": [limits.MINOR_COSTS],
            "two_minor": [limits.MINOR_COSTS] * 2,
        }
        bands = kinds[(yield from table.choose("powers", name=name))]
    powers: list[Power] = []
    left = limits.POINTS
    for place, band in enumerate(bands):
        # A point is kept back for each power still to come, and one for PF.
        powers.append(
            (yield from _new_power(table, name, powers, band, left, left - len(bands) + place))
        )
        left -= powers[-1].cost
    pf = yield from table.number(
        "pf", range(1, left + 1), left // 3 + 1, name=name, left=f"{left} points are left."
    )
    left -= pf
    pp = yield from table.number(
        "pp", range(left + 1), left // 2, name=name, left=f"AGI gets the rest of {left}."
    )
    return Character(name, False, pf, pp, left - pp, powers)


def _new_power(
    table: Table, owner: str, known: list[Power], band: range, left: int, most: int
) -> Script[Power]:
    ideas = table.text["powers"]
    name = yield from table.name(
        "power_name", list(ideas), [power.name for power in known], name=owner
    )
    cost = yield from table.number(
        "cost", range(band[0], min(band[-1], most) + 1), 10, power=name, left=left
    )
    if band == limits.ANY_COST and cost == limits.MAJOR_COSTS[0]:
        major = yield from table.agree("major", power=name)
    else:
        major = band == limits.MAJOR_COSTS or cost > limits.MINOR_COSTS[-1]
    effects = [ideas[name]] if name in ideas else []
    effect = yield from table.name(
        "side_effect", [*effects, *ideas.values()], power=name, name=owner
    )
    return Power(name, major, cost, effect)


def show_sheet(table: Table, character: Character) -> None:
    table.new_scene("sheet", name=character.name)
    table.say("stats", **vars(character))
    if character.is_glass:
        table.say("glass")
    for power in character.powers:
        uses = {"uses": power.uses, "most": power.cost // 5}
        table.say(
            "power",
            None,
            False,
            power=power.name,
            size=power.size,
            cost=power.cost,
            side_effect=power.side_effect,
            **uses,
        )
    for what, value in character.day_values.items():
        table.say("day_card", name=character.name, what=day_label(character, what), value=value)


def day_label(character: Character, what: str) -> str:
    return character.powers[int(what[-1]) - 1].name if what.startswith("power") else what


def edit_sheet(table: Table, character: Character) -> Script[bool]:
    """Returns whether the character stays in the campaign."""
    name = character.name
    while True:
        show_sheet(table, character)
        is_full = len(character.powers) == limits.MOST_POWERS
        options = table.options("change", ["power"] * is_full, nothing=8, retire=0.3)
        options[-1:-1] = [
            Option(f"cost{n}", f"Points in {p.name}") for n, p in enumerate(character.powers, 1)
        ]
        what = yield from table.choose("change", options, name=name)
        label = next(option.label for option in options if option.word == what)
        if what == "nothing":
            return True
        if what == "retire":
            if (yield from table.agree("retire", name=name)):
                return False
        elif what == "power":
            points = limits.POINTS
            character.powers.append(
                (
                    yield from _new_power(
                        table, name, character.powers, limits.ANY_COST, points, points
                    )
                )
            )
        elif what.startswith("cost"):
            power = character.powers[int(what[-1]) - 1]
            power.cost = yield from table.number(
                "value", limits.ANY_COST, power.cost, name=name, what=label
            )
        else:
            allowed = {
                "health": range(character.pf + 1),
                "xp": limits.XP,
                "pf": limits.STATS[1:],
            }.get(what, limits.STATS)
            before = getattr(character, what)
            value = yield from table.number("value", allowed, before, name=name, what=label)
            setattr(character, what, value)
            # What is left moves with a permanent change.
            if current := {"pf": "health", "pp": "patience", "agi": "agility"}.get(what):
                setattr(
                    character,
                    current,
                    max(0, min(limits.STATS[-1], getattr(character, current) + value - before)),
                )
