"""The report: a zip with what is needed to help from afar, and nothing about the players."""

import io
import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

import tomlkit

from duelstation.doctor import machine, storage
from duelstation.doctor.finding import Finding
from duelstation.doctor.privacy import Censor, known_names, known_secrets, without_quotations
from duelstation.doctor.versions import versions
from duelstation.errors import DuelstationError
from duelstation.evening import Evening, ResultCache
from duelstation.journal import Contents, OfflineStore, read_offline
from duelstation.settings import SETTINGS, Settings
from duelstation.system.folder import LOG_NAME
from duelstation.system.text import read_bytes
from duelstation.vision import Array

_MOST_LOG_BYTES = 1_000_000  # twice what the station lets one file reach


def report_zip(
    data: Path,
    findings: Mapping[str, Finding],
    test_picture: Array,
    frame_times: Mapping[str, list[float]],
    contents: Contents | None = None,
) -> bytes:
    """The zip's bytes. A running station gives its `contents`, which may be ahead of the card."""
    settings = storage.read_settings(data)
    censor = Censor(known_names(_evening(data, contents), settings), known_secrets(data))
    files = {
        "checks.json": _as_json([_check(*item, censor) for item in findings.items()]),
        "timings.json": _as_json(_timings(test_picture, frame_times)),
        "versions.json": _as_json(versions()),
        "settings.toml": _settings(settings, censor),
        LOG_NAME: censor.log(_log(data)),
    }
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, text in files.items():
            # A ZipInfo is dated 1980; a Pi's clock may say 1970, which a zip cannot hold.
            content = text.encode(errors="replace")
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _evening(data: Path, contents: Contents | None) -> Evening | None:
    """None if the journal cannot be read at all, which is when a report is most wanted."""
    with suppress(DuelstationError):
        store = OfflineStore(contents) if contents else read_offline(data)
        return Evening(store, ResultCache(data))
    return None


def _check(name: str, finding: Finding, censor: Censor) -> dict[str, object]:
    detail = finding.detail
    if name.lower() == "settings":  # its mistakes and edits quote the file
        detail = without_quotations(detail)
    verdict = finding.verdict.value
    return {"check": name, "ok": finding.ok, "verdict": verdict, "detail": censor.text(detail)}


def _timings(picture: Array, frame_times: Mapping[str, list[float]]) -> dict[str, object]:
    read_ms = None
    with suppress(Exception):  # the model's check says why
        _, exact_ms = machine.time_reads(picture)
        read_ms = round(exact_ms, 1)
    return {
        "method": "Median CPU time on one core: to read a drawn hand; to draw a frame of a hit.",
        "read_ms": read_ms,
        "frame_ms": {size: round(median(times), 2) for size, times in frame_times.items()},
    }


def _settings(settings: Settings, censor: Censor) -> str:
    """The values in use. The file itself may have anything in its comments and mistakes."""
    tables: dict[str, dict[str, Any]] = {}
    for key in SETTINGS:
        table, name = key.split(".")
        tables.setdefault(table, {})[name] = _censored(settings[key], censor)
    return tomlkit.dumps(tables)


def _censored(value: object, censor: Censor) -> object:
    if isinstance(value, list):
        return [_censored(item, censor) for item in value]
    return censor.text(value) if isinstance(value, str) else value


def _log(data: Path) -> str:
    content = b""
    for name in f"{LOG_NAME}.1", LOG_NAME:
        with suppress(DuelstationError):
            content += read_bytes(data / name, _MOST_LOG_BYTES)
    return content.decode(errors="replace")


def _as_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
