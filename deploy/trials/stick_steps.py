"""The boot trial's USB stick, worked from the menu: whole, read-only, full and pulled out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from guest import DATA, LOG, restart_station, service, sql, wait_until
from machine import Machine

_IMPORT, _EXPORTS, _BACK_UP, _RESTORE, _REPORT, _VIDEOS = range(6)  # the menu's rows
_UNMOUNTS = "journalctl -b -u udisks2 | grep -c Unmounted"


class _StickMenu:
    def __init__(self, pi: Machine) -> None:
        self._pi = pi
        self._row = 0
        pi.press("up", "ret", "up", "up", "up", "ret")

    def move_to(self, row: int) -> None:
        self._pi.press(*["down"] * (row - self._row), *["up"] * (self._row - row))
        self._row = row

    def run_job(self, screenshot: str) -> None:
        """Presses NEXT, and waits until the station has mounted and unmounted the stick."""
        before = self._pi.run(f"{_UNMOUNTS} || true")
        self._pi.press("ret")
        wait_until(self._pi, f"(( $({_UNMOUNTS}) > {before} ))")
        time.sleep(4)
        self._pi.screenshot(f"stick-{screenshot}")

    def save(self, row: int, screenshot: str) -> None:
        self.move_to(row)
        self.run_job(screenshot)
        self._pi.press("ret")


@contextmanager
def _plugged_in(pi: Machine, *options: str) -> Iterator[None]:
    pi.plug_in_stick(*options)
    wait_until(pi, "[ -b /dev/sd? ]")
    pi.run("udevadm settle")
    yield
    pi.pull_out("stick")
    wait_until(pi, "[ ! -b /dev/sd? ]")


def _on_stick(pi: Machine, script: str) -> str:
    """What a computer would do with it."""
    return pi.run(f"mount /dev/sd? /mnt; trap 'cd /; umount /mnt' EXIT; cd /mnt; {script}")


def _check_backup(pi: Machine) -> None:
    _on_stick(pi, "cd duelstation-backup-1; sha256sum --check checksums.txt")


def usb_stick(pi: Machine) -> str:
    video = f"{DATA}/videos/hand-0001-trial.mp4"
    pi.run(f"head -c 20M /dev/urandom | install -D -o duelstation /dev/stdin {video}")
    pi.run(f"chown duelstation: {DATA}/videos")
    restart_station(pi)
    menu = _StickMenu(pi)
    with _plugged_in(pi):
        pi.run("mkfs.vfat -I -n 'JO S STICK' /dev/sd?; udevadm settle")
        _on_stick(pi, "printf 'Name;Deck\\nZo\\xeb;40\\n' >'Sign up.CSV'")
        for row, name in (_EXPORTS, "exports"), (_BACK_UP, "backup"), (_REPORT, "report"):
            menu.save(row, name)
        _on_stick(pi, "ls duelstation-exports-1/*.html; python3 -m zipfile -t *-report-1/*.zip")
        _import_and_restore(pi, menu)
    _meet_faults(pi, _StickMenu(pi))
    pi.run(f"rm {video}")
    restart_station(pi)
    return pi.run(f"grep -o 'The stick.*' {LOG}")


def _import_and_restore(pi: Machine, menu: _StickMenu) -> None:
    def roster() -> str:
        return sql(pi, "SELECT key FROM facts WHERE kind = 'player'")

    process = service(pi, "MainPID")
    games = sql(pi, "SELECT * FROM actions")
    menu.move_to(_IMPORT)
    menu.run_job("files")
    menu.run_job("roster")
    pi.press("ret", "ret")
    assert "zoë" in roster()
    menu.move_to(_RESTORE)
    menu.run_job("backups")
    menu.run_job("restore")
    pi.press("h")
    wait_until(pi, f"[ -d {DATA}/replaced-1 -a -e {DATA}/journal.sqlite3-mark ]")
    time.sleep(4)
    pi.screenshot("stick-restored")
    assert "zoë" not in roster() and sql(pi, "SELECT * FROM actions") == games
    assert service(pi, "MainPID") == process


def _meet_faults(pi: Machine, menu: _StickMenu) -> None:
    with _plugged_in(pi, "readonly=on"):
        menu.save(_BACK_UP, "read-only")
        pi.run(f"grep 'is read-only' {LOG}")

    with _plugged_in(pi, "throttling.bps-write=200000"):
        menu.move_to(_VIDEOS)
        pi.press("ret")
        wait_until(pi, "[ -s /media/duelstation/*/*.part/*.mp4 ]")
    wait_until(pi, f"grep -q 'pulled out' {LOG}")
    pi.screenshot("stick-pulled-out")
    pi.press("ret")

    with _plugged_in(pi):
        _check_backup(pi)
        menu.save(_VIDEOS, "videos")
        _on_stick(pi, f"cmp duelstation-videos-1/*.mp4 {DATA}/videos/*.mp4; [ ! -e *.part ]")

        pi.run("wipefs --all /dev/sd?; mkfs.exfat /dev/sd?; udevadm settle")
        menu.save(_BACK_UP, "exfat")
        _on_stick(pi, "head -c 50M /dev/zero >holiday.mov")
        menu.save(_VIDEOS, "full")
        pi.run(f"grep 'is full' {LOG}")
        _check_backup(pi)
        assert _on_stick(pi, "ls").split() == ["duelstation-backup-1", "holiday.mov"]
