"""The `doctor` command: checks each device and the data folder, and says how to mend what fails."""

import logging
import os
import shutil
import sys
import textwrap
from argparse import Namespace
from functools import partial

from duelstation._commands.output import Output
from duelstation._system.folder import data_folder


def run(args: Namespace) -> int:
    # SDL reads this as it is imported.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    from duelstation._doctor.examination import examine

    # The findings say all that the devices would log.
    logging.getLogger("duelstation").addHandler(logging.NullHandler())
    is_attended = not args.json and sys.stdin is not None and sys.stdin.isatty()
    say = partial(print, file=sys.stderr, flush=True) if is_attended else None
    output, all_ok = Output(args.json), True
    for check, finding in examine(data_folder(args.data), args.camera, say):
        line = _line(f"{check:<13}{finding.verdict.value:<13}", finding.detail)
        output.result(line, check=check, ok=finding.ok, detail=finding.detail)
        all_ok &= finding.ok
    return int(not all_ok)


def _line(heading: str, detail: str) -> str:
    if not sys.stdout.isatty():
        return heading + detail
    width = max(60, shutil.get_terminal_size().columns - 1) - len(heading)
    lines = textwrap.wrap(detail, width, break_long_words=False, break_on_hyphens=False)
    return heading + f"\n{' ' * len(heading)}".join(lines)
