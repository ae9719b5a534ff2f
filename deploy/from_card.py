"""Runs as the Pi starts, and installs a Duelstation folder that was copied onto its card.

It stands alone and uses only the standard library, because at first nothing else is installed.
"""

import os
import shutil
import subprocess
import tempfile
import textwrap
import threading
import time
from contextlib import suppress
from pathlib import Path

CARD = Path("/boot/firmware")
USED_NAME = "duelstation-used"  # the last folder, moved so that a new copy is never mixed with it
REPORT_NAME = "duelstation-report.txt"
INSTALLED = Path("/opt/duelstation/current")
UNDO_MARK = Path("/var/lib/duelstation.installing/before/.release")  # see install.sh
CONSOLE = Path("/dev/tty9")  # logins, a desktop and the Pi's own set-up use the first eight
# Two of the installer's statuses.
NO_PACKAGES = 75
WRONG_SYSTEM = 78
RETRY_SECONDS = 15
UPGRADE_PATIENCE_SECONDS = 300  # there may be a barn full of people, and no internet
READING_SECONDS = 45
_NEEDED = ("deploy", "duelstation", "pyproject.toml", "README.md")
_WIDTH = 72
_COPY_AGAIN = (
    "To try again, switch off, and put one fresh download on the card in place of any other."
)
_WRITE_AGAIN = "Write the card again. Imager has Lite under Raspberry Pi OS (other)."
_CONNECT = (
    "Plug in a network cable, or switch on the Wi-Fi that was given to Imager. "
    "If that Wi-Fi's name or password was wrong, use a cable."
)


class CardError(Exception):
    """The cause, and what to do about it."""

    def __init__(self, cause: str, cure: str = _COPY_AGAIN) -> None:
        super().__init__(f"{cause}\n{cure}")


class Screen:
    """A heading, a few words, the installer's latest line, and a clock that shows it is alive."""

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.words = ""
        self.detail = ""
        self._started = time.monotonic()
        self._closing = threading.Event()
        self._drawer = threading.Thread(target=self._keep_drawing, daemon=True)
        self._drawer.start()

    def come_to_front(self) -> None:
        _write("\x1b[12;9]\x1b[9;0]\x1b[13]\x1b[?25l")  # and stay awake, with no cursor

    def close(self) -> None:
        self._closing.set()
        self._drawer.join()
        self._draw()

    def _keep_drawing(self) -> None:
        while not self._closing.wait(1):
            self._draw()

    def _draw(self) -> None:
        minutes, seconds = divmod(round(time.monotonic() - self._started), 60)
        lines = ["", "", f"\x1b[1m{self.heading}\x1b[0m  {minutes}:{seconds:02}"]
        for paragraph in (*self.words.split("\n"), self.detail):
            lines += ["", *textwrap.wrap("".join(filter(str.isprintable, paragraph)), _WIDTH)]
        _write("\x1b[H" + "".join(f"    {line}\x1b[K\r\n" for line in lines) + "\x1b[J")


def _write(text: str) -> None:
    with suppress(OSError), open(os.open(CONSOLE, os.O_WRONLY | os.O_NOCTTY), "wb") as console:
        console.write(text.encode(errors="replace"))


def copied_folders() -> list[Path]:
    """Windows unpacks a download into a second folder of the same name."""
    marks = [
        mark
        for depth in ("*", "*/*")
        for mark in sorted(CARD.glob(f"{depth}/deploy/duelstation.service"))
    ]
    folders = [mark.parents[1] for mark in marks]
    # A computer's waste basket on the card is named .Trashes, .Trash-1000 or $RECYCLE.BIN.
    return [one for one in folders if not _outermost(one).name.startswith((USED_NAME, ".", "$"))]


def _outermost(folder: Path) -> Path:
    return CARD / folder.relative_to(CARD).parts[0]


def copy_cleanly(folder: Path, clean: Path) -> None:
    """Leaves out the `._` twin that a Mac gives each file, and mends Windows' line endings."""
    for name in _NEEDED:
        if (folder / name).is_dir():
            shutil.copytree(folder / name, clean / name, ignore=shutil.ignore_patterns(".*"))
        elif (folder / name).is_file():
            shutil.copyfile(folder / name, clean / name)
        else:
            raise CardError(f"The folder {folder.name} lacks {name}, so it was not copied whole.")
    for file in filter(Path.is_file, (clean / "deploy").iterdir()):
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n"))


def run_installer(source: Path, screen: Screen) -> tuple[int, str]:
    """Its status, and its last line."""
    command = ["env", "FROM_CARD=yes", "bash", str(source / "deploy" / "install.sh")]
    last = "The installer stopped, and gave no reason."
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as installer:
        for line in filter(None, map(str.strip, installer.stdout or ())):
            print(line, flush=True)
            screen.detail = last = line
    return installer.returncode, last


def install(folders: list[Path], screen: Screen, is_upgrade: bool) -> None:
    if len(folders) > 1:
        names = " and ".join(_outermost(folder).name for folder in folders)
        raise CardError(f"The card has {names}, and only one can be installed.")
    give_up_at = time.monotonic() + UPGRADE_PATIENCE_SECONDS
    screen.words = "Leave the Pi on. If the power fails, it goes on at the next start."
    with tempfile.TemporaryDirectory() as clean:
        copy_cleanly(folders[0], Path(clean))
        while True:
            status, last = run_installer(Path(clean), screen)
            if status == 0:
                return
            if status == WRONG_SYSTEM and not is_upgrade:
                raise CardError(last, _WRITE_AGAIN)
            if status != NO_PACKAGES:
                raise CardError(last)
            if is_upgrade and time.monotonic() > give_up_at:
                raise CardError(f"This version needs the internet. {last}")
            working, screen.words = screen.words, f"Waiting for the internet.\n{_CONNECT}"
            time.sleep(RETRY_SECONDS)
            screen.words = working


def set_aside(folders: list[Path]) -> None:
    """So that the next start goes straight to the station."""
    used = CARD / USED_NAME
    shutil.rmtree(used, ignore_errors=True)
    used.mkdir(exist_ok=True)
    for folder in folders:
        folder.rename(used / _outermost(folder).name)
        with suppress(OSError):  # a folder around it stays, if it holds anything else
            _outermost(folder).rmdir()


def station(verb: str) -> None:
    subprocess.run(["systemctl", "--quiet", verb, "duelstation.service"], check=False)


def start_station() -> None:
    # Games may be played from here on, so the installer's copy of them must never be put back.
    UNDO_MARK.unlink(missing_ok=True)
    os.sync()
    station("start")


def main() -> None:
    folders = copied_folders()
    if not folders:
        if UNDO_MARK.is_symlink():
            start_station()
        return
    is_upgrade = INSTALLED.exists()
    if is_upgrade:
        station("stop")
    screen = Screen("Upgrading Duelstation" if is_upgrade else "Installing Duelstation")
    screen.come_to_front()
    failure = ""
    try:
        install(folders, screen, is_upgrade)
    except (CardError, OSError) as error:
        failure = str(error)
    # A full or locked card must not keep the station from starting.
    with suppress(OSError):
        if INSTALLED.exists():
            set_aside(folders)
    with suppress(OSError):
        (CARD / REPORT_NAME).write_text(f"{failure or 'Duelstation is installed.'}\n", "utf-8")
    os.sync()
    if failure:
        _show_failure(screen, failure)
    screen.close()
    if INSTALLED.exists():
        start_station()


def _show_failure(screen: Screen, failure: str) -> None:
    screen.heading = "That did not work"
    screen.words = failure
    screen.detail = ""
    if INSTALLED.exists():
        station("stop")  # it would hide the reason
        screen.words += "\nYour games are safe, and the station starts in a minute."
    for _ in range(READING_SECONDS):
        screen.come_to_front()  # again and again, since a desktop may be starting
        time.sleep(1)


if __name__ == "__main__":
    main()
