"""The command line. Each command is imported only when it runs, so that all start quickly."""

import argparse
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from duelstation.cards import MAX_DECKS
from duelstation.commands import run_command
from duelstation.errors import DuelstationError, quoted
from duelstation.games import SPECS
from duelstation.games.huckster.limits import MAX_PLAYERS
from duelstation.system import folder

_MAX_GAMES = 10_000_000
_WITHOUT_DATA = "read", "watch", "score", "replay", "simulate"
_CRASHED = 70  # the launchers tell this status from a refusal's


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help).\n")


def _between(kind: type, low: float, high: float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        number = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not {number} from {low} to {high}")

    return convert


def _window_size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    return int(_between(int, 480, 3840)(width)), int(_between(int, 320, 2160)(height))


def _command(commands: Any, name: str, summary: str) -> argparse.ArgumentParser:
    sub: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    # With no default here, either may stand before or after a command's own word.
    add = partial(sub.add_argument, default=argparse.SUPPRESS)
    add("--json", action="store_true", help="print one JSON object per line")
    # Accepted everywhere, so that a script can pass it to every command.
    add("--data", type=Path, help=argparse.SUPPRESS)
    return sub


def _evening(text: str) -> int | str:
    return "all" if text.lower() == "all" else int(_between(int, 1, 10**6)(text))


def _add_evening_commands(commands: Any) -> None:
    roster = _command(commands, "roster", "the evening's players")
    verbs = roster.add_subparsers(dest="verb", metavar="VERB", required=True)
    importer = _command(verbs, "import", "add or update players from a sheet or a list of names")
    add = importer.add_argument
    add("file", metavar="FILE", help="CSV, xlsx, xls, ods or a zip of one; - for standard input")
    column = "the heading or number for name, specialties, deck, talent, skill, pack or spoken"
    column += "; repeat it for more columns, or give FIELD= for none"
    add("--column", action="append", default=[], metavar="FIELD=HEADING", help=column)
    add("--sheet", metavar="NAME", help="which sheet of a workbook, or file in a zip")
    row = "answers a question about a row: keep, skip, new (another person) or same-as-N"
    add("--row", action="append", default=[], metavar="N=ANSWER", help=row)
    add("--dry-run", action="store_true", help="show the columns and players, and store nothing")
    _command(verbs, "list", "print the players")
    rename = _command(verbs, "rename", "correct a name, in every game and challenge too")
    rename.add_argument("name", metavar="NAME")
    rename.add_argument("new", metavar="NEW_NAME")
    merge = _command(verbs, "merge", "give all that is under one name to another player")
    merge.add_argument("name", metavar="NAME")
    merge.add_argument("into", metavar="INTO")
    remove = _command(verbs, "remove", "take players off the roster, the queue and the showdown")
    whom = remove.add_mutually_exclusive_group(required=True)
    whom.add_argument("names", nargs="*", default=[], metavar="NAME")
    whom.add_argument("--all", action="store_true", help="everyone")

    _command(commands, "changes", "list the organiser's changes, newest first")
    undo = _command(commands, "undo", "take back the organiser's latest change")
    undo.add_argument("--redo", action="store_true", help="take back the latest undo instead")

    history = _command(commands, "history", "list the games, or tell one throw by throw")
    history.add_argument("game", nargs="?", type=_between(int, 1, 10**9), metavar="GAME")
    history.add_argument("--showdowns", action="store_true", help="the brackets alone")
    standings = _command(commands, "standings", "wins, hit rate and best hand")
    export = _command(commands, "export", "write the history as CSV, records or a chronicle")
    kinds = ["games", "throws", "standings", "records", "showdowns", "chronicle"]
    csv = "games (the default), throws, standings and showdowns are CSV; chronicle is HTML"
    export.add_argument("kind", nargs="?", default="games", type=str.lower, choices=kinds, help=csv)
    export.add_argument("--out", type=Path, metavar="FILE", help="a new file; else it is printed")
    for sub in (history, standings, export):
        sub.add_argument("--evening", type=_evening, metavar="N", help="or all; else tonight")


def _add_pack_commands(commands: Any) -> None:
    pack = _command(commands, "pack", "the packs that the camera has been taught")
    verbs = pack.add_subparsers(dest="verb", metavar="VERB", required=True)
    teach = _command(verbs, "teach", "learn cards from one picture of each")
    teach.add_argument("name", metavar="NAME", help="a new pack, or one to add to")
    files = "As.jpg or Jk.png is that card; any other name is a card that is not in play"
    teach.add_argument("folder", type=Path, metavar="FOLDER", help=files)
    _command(verbs, "list", "print the taught packs")
    _command(verbs, "remove", "remove a taught pack").add_argument("name", metavar="NAME")


def _add_adventure_commands(commands: Any) -> None:
    adventure = _command(commands, "adventure", "the GM's prepared foes and checks")
    verbs = adventure.add_subparsers(dest="verb", metavar="VERB", required=True)
    importer = _command(verbs, "import", "store a file's adventure, in place of any other")
    importer.add_argument("file", metavar="FILE", help="TOML; - for standard input")
    _command(verbs, "list", "print its foes and checks")
    _command(verbs, "export", "print it as a file")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="duelstation", description="With no command, runs the station.")
    add = parser.add_argument
    add("--version", action=_Version, nargs=0, help="show the version and exit")
    add("--data", type=Path, metavar="DIR", help="the folder for settings and games")
    sources = "auto, none, pi:N, usb:N, a video or a folder of pictures; twice for left and right"
    add("--camera", action="append", metavar="SOURCE", help=sources)
    add("--size", type=_window_size, metavar="WxH", help="the window's size")
    add("--fullscreen", action="store_true", help="fill the display")
    parser.set_defaults(json=False, pack=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    command = partial(_command, commands)
    read = command("read", "read the cards in photographs")
    read.add_argument("images", nargs="+", metavar="IMAGE")
    read.add_argument("--draw", type=Path, metavar="DIR", help="save marked copies here")
    watch = command("watch", "play videos to the station's camera, and say what hand locks")
    add = watch.add_argument
    add("videos", nargs="+", metavar="VIDEO")
    add("--cards", type=_between(int, 1, 13), default=5, metavar="N", help="cards due; else 5")
    add("--jokers", type=_between(int, 0, 2 * MAX_DECKS), default=0, metavar="N", help="allow N")
    for sub in (read, watch):
        sub.add_argument("--pack", metavar="NAME", help="uno, or a taught pack")
    _add_pack_commands(commands)
    score = command("score", "score one hand, or one per line of standard input")
    score.add_argument("cards", nargs="*", metavar="CARD")
    decks = _between(int, 1, MAX_DECKS)
    for sub in (read, watch, score):
        sub.add_argument("--decks", type=decks, default=1, metavar="N", help="allow N of each card")

    command("replay", "play a record through the rules").add_argument("file", metavar="FILE")

    add = command("simulate", "play random legal games").add_argument
    games = [name for name, spec in SPECS.items() if spec.can_be_simulated]
    add("game", choices=games, type=str.lower, metavar="GAME", help=", ".join(games))
    add("--games", type=_between(int, 1, _MAX_GAMES), default=1000, metavar="N")
    add("--seed", type=int, metavar="S", help="the same seed gives the same games")
    add("--record", action="store_true", help="print the games as a record instead")
    add("--hit-rate", type=_between(float, 0, 1), metavar="P", help="0 to 1")
    boss_rate = "the boss's own; --hit-rate is then the party's"
    add("--boss-hit-rate", type=_between(float, 0, 1), metavar="P", help=boss_rate)
    add("--players", type=_between(int, 1, MAX_PLAYERS), metavar="N", help="a party against a boss")
    add("--boss-decks", type=decks, metavar="N", help="by default, one for each player")
    add("--rule", action="append", default=[], metavar="NAME[=VALUE]", help="a house rule")

    _add_evening_commands(commands)
    _add_adventure_commands(commands)
    backup = command("backup", "copy the games and settings to a folder, such as a USB stick")
    restore = command("restore", "bring back a folder's newest backup, keeping what it replaces")
    for sub in (backup, restore):
        sub.add_argument("folder", type=Path, metavar="DIR")
    doctor = command("doctor", "check the cameras, buttons, screen, sound, storage and model")
    doctor.set_defaults(time_frames=_time_frames)
    add = doctor.add_argument
    add("--camera", action="append", default=argparse.SUPPRESS, metavar="SOURCE", help="as above")
    add("--report", type=Path, metavar="FILE", help="also write a new zip, to send with a question")
    return parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import PackageNotFoundError, version  # slow to import

        try:
            print(parser.prog, version("duelstation"))
        except PackageNotFoundError:
            print(parser.prog, "(not installed)")
        parser.exit()


def _run_station(args: argparse.Namespace) -> int:
    gc.disable()  # collecting amid the imports would only slow start-up
    from duelstation.station import Station

    gc.freeze()
    gc.enable()
    logging.basicConfig(format="%(message)s")
    options = {"cameras": args.camera, "size": args.size, "fullscreen": args.fullscreen}
    while True:
        with Station(args.data, **options) as station:
            signal.signal(signal.SIGTERM, lambda *_: station.stop())
            # A closed terminal is a stop too, except under nohup.
            if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
                signal.signal(signal.SIGHUP, lambda *_: station.stop())
            station.run()
        if not station.session.wants_restart:
            return 0


def _time_frames() -> dict[str, list[float]]:
    """For the doctor's report. Drawing is another front end's, which no command may import."""
    from duelstation.screen.frame_timing import time_frames_with_no_screen

    return time_frames_with_no_screen()


def _finish_any_restore(chosen_folder: Path | None) -> None:
    """Until one that was cut off is finished, the folder holds a part of each journal, or none."""
    data = folder.data_folder(chosen_folder)
    if (data / folder.RESTORING_NAME).is_dir() and not folder.is_claimed(data):
        from duelstation.stick.restore import finish_restore

        with folder.claim(data):
            if finish_restore(data):
                print("A restore had been cut off, and is now finished.", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    # These libraries read their settings as they are imported.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
    try:
        if args.command in (None, "doctor") and len(args.camera or ()) > 2:
            raise DuelstationError("Give --camera once, or twice for the left and the right.")
        if args.command is None:
            return _run_station(args)
        if args.command not in _WITHOUT_DATA or args.pack:
            _finish_any_restore(args.data)
        return run_command(args)
    except DuelstationError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader of our output has gone; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"{error.filename or 'Input or output'} failed: {error.strerror}.", file=sys.stderr)
        return 1
    except Exception:
        if args.command:
            raise
        logging.exception("The station has crashed.")
        return _CRASHED
