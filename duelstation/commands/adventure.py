"""The `adventure` command: imports, lists and exports a GM's prepared night."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from duelstation.commands.make_change import make_change
from duelstation.commands.output import Output
from duelstation.commands.past import warn_of_damage
from duelstation.errors import DuelstationError
from duelstation.evening import Evening
from duelstation.evening.adventure import LIMIT_MB, Foe, Part, adventure_text, read_adventure
from duelstation.evening.changes import ImportAdventure
from duelstation.journal import read_offline
from duelstation.system.text import read_bytes, source_name

_NONE = "There is no adventure; `duelstation adventure import FILE` brings one."


def run(args: Namespace, output: Output) -> None:
    if args.verb == "import":
        data = read_bytes(args.file, LIMIT_MB * 10**6 + 1)
        file = read_adventure(data, source_name(args.file), Path(args.file).parent)
        receipt = make_change(ImportAdventure(file), args.data)
        _list(file.parts, output)
        output.remark(str(receipt))
        return
    store = read_offline(args.data)
    warn_of_damage(store)
    evening = Evening(store)
    parts = evening.adventure.parts.values()
    if args.verb == "export" and not parts:
        raise DuelstationError(_NONE)
    if args.verb == "export" and not args.json:
        sys.stdout.buffer.write(adventure_text(evening.adventure, evening.pictures.jpeg).encode())
        sys.stdout.buffer.flush()
    elif parts:
        _list(parts, output)
    else:
        output.remark(_NONE)


def _list(parts: Iterable[Part], output: Output) -> None:
    for part in parts:
        about = f"called {part.called}" if isinstance(part, Foe) else part.difficulty
        output.result(f"{part.kind:5}  {part.name}: {about}", kind=part.kind, name=part.name)
