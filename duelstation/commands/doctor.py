"""The `doctor` command: checks each device and the data folder, and says how to mend what fails."""

import logging
import os
import shutil
import sys
import textwrap
from argparse import Namespace
from functools import partial
from pathlib import Path

from duelstation.commands.new_file import check_is_new, write_new
from duelstation.commands.output import Output
from duelstation.doctor.finding import Finding
from duelstation.system.folder import data_folder


def run(args: Namespace, output: Output) -> None:
    # SDL reads this as it is imported.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    from duelstation.doctor.examination import examine

    if args.report:
        check_is_new(args.report)
    # The findings say all that the devices would log.
    logging.getLogger("duelstation").addHandler(logging.NullHandler())
    is_attended = not args.json and sys.stdin is not None and sys.stdin.isatty()
    say = partial(print, file=sys.stderr, flush=True) if is_attended else None
    data = data_folder(args.data)
    findings = {}
    for check, finding in examine(data, args.camera, say):
        line = _line(f"{check:<13}{finding.verdict.value:<13}", finding.detail)
        output.result(line, check=check, ok=finding.ok, detail=finding.detail)
        findings[check] = finding
    if args.report:
        _write_report(args, data, findings)
    if not all(finding.ok for finding in findings.values()):
        output.status = 1


def _write_report(args: Namespace, data: Path, findings: dict[str, Finding]) -> None:
    from duelstation.doctor.machine import TEST_HAND
    from duelstation.doctor.report import report_zip
    from duelstation.look.fan import draw_fan

    write_new(args.report, report_zip(data, findings, draw_fan(TEST_HAND), args.time_frames()))
    # Standard output has only checks.
    print(f"Wrote the report, {args.report.name}.", file=sys.stderr)


def _line(heading: str, detail: str) -> str:
    if not sys.stdout.isatty():
        return heading + detail
    width = max(60, shutil.get_terminal_size().columns - 1) - len(heading)
    lines = textwrap.wrap(detail, width, break_long_words=False, break_on_hyphens=False)
    return heading + f"\n{' ' * len(heading)}".join(lines)
