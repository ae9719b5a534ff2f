"""The `pack` command: teaches, lists and removes packs."""

from argparse import Namespace
from typing import TYPE_CHECKING

from duelstation.commands.make_change import make_change
from duelstation.commands.output import Output
from duelstation.commands.past import warn_of_damage
from duelstation.errors import RuleError, counted
from duelstation.evening import BUILT_IN_PACKS, Packs, name_key, tidy
from duelstation.evening.changes import RemovePack
from duelstation.journal import read_offline

if TYPE_CHECKING:
    from duelstation.vision import Pack


def run(args: Namespace, output: Output) -> None:
    packs = _stored_packs(args)
    match args.verb:
        case "teach":
            from duelstation.commands.pack_teach import teach  # slow to import

            teach(packs, args, output)
        case "list":
            for name in packs.taught:
                cards = len(packs.find(name).faces)
                output.result(f"{name:24}  {counted(cards, 'card')}", name=name, cards=cards)
            output.remark("Ordinary and Uno are built in. `duelstation pack teach` adds others.")
        case "remove":
            name = packs.require(tidy(args.name)).name
            receipt = make_change(RemovePack(name), args.data)
            words = f"{receipt} `duelstation undo` brings it back."
            output.result(words, name=name, cards=receipt.counts["cards"])


def chosen_pack(args: Namespace) -> "Pack":
    """The pack that `--pack` names. One that is built in needs no data folder."""
    name = "ordinary" if args.pack is None else tidy(args.pack)
    pack = BUILT_IN_PACKS.get(name_key(name)) or _stored_packs(args).require(name)
    if pack.for_reader is None:
        raise RuleError(f"The pack {pack.name} has no cards left; teach it again.")
    return pack.for_reader


def _stored_packs(args: Namespace) -> Packs:
    store = read_offline(args.data)
    warn_of_damage(store)
    return Packs(store)
