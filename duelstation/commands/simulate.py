"""The `simulate` command: plays random legal games."""

from argparse import Namespace

from duelstation.commands.output import Output
from duelstation.games import SPECS
from duelstation.games.spec import Simulation


def run(args: Namespace, output: Output) -> None:
    spec = SPECS[args.game]
    options = args.hit_rate, args.players, args.boss_decks, tuple(args.rule), args.boss_hit_rate
    asked = Simulation(args.games, args.seed, *options)
    if args.record:
        for actions in spec.random_games(asked):
            print(f"game {spec.name}", *actions, "", sep="\n")
    else:
        words, fields = spec.statistics(asked)
        output.result(words, **fields)
