"""The launchers for a Mac and Linux, against stand-ins for the network, uv and Python."""

import os
import re
import shutil
import subprocess
import tarfile
import tomllib
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
LINUX, MAC, WINDOWS = "Start on Linux.sh", "Start on Mac.command", "Start on Windows.bat"
_PROGRAMS = "bash awk cat cmp cp cut df dirname du fold grep gzip mkdir mktemp realpath rm tar"
_UV = """#!/bin/sh
PATH=$HOME/bin
[ $1 = --version ] && exit
case $* in *--offline) exec cmp -s pyproject.toml ~/needs-nothing-new;; esac
[ -e ~/no-$1 ] && exit 2
echo "uv $1" >> ~/calls
[ $1 = pip ] || { mkdir -p "$3/bin" && cp ~/python "$3/bin"; }
"""
_PYTHON = """#!/bin/sh
[ $1 = -c ] && exit
echo "station in ${PWD##*/}" >> ~/calls
exit ${STATUS:-0}
"""


class Laptop:
    def __init__(self, home):
        self.home = home
        (home / "bin").mkdir()
        for name in _PROGRAMS.split():
            (home / "bin" / name).symlink_to(shutil.which(name))
        self.program("python", _PYTHON)
        with tarfile.open(home / "uv.tar.gz", "w:gz") as archive:
            archive.add(self.program("uv", _UV), "uv-system/uv")
        self.command("curl", "[ -e ~/no-curl ] && exit 6; echo curl >> ~/calls; cat ~/uv.tar.gz")
        self.command(
            "uname", 'case $1 in -m) echo x86_64;; *) echo "${SYSTEM:-Linux x86_64}"; esac'
        )
        self.command("sw_vers", "echo ${RELEASE:-15.1}")
        self.folder = self.download("R&D! (é) 1")

    def program(self, name, text):
        path = self.home / name
        path.unlink(missing_ok=True)
        path.write_text(text)
        path.chmod(0o755)
        return path

    def command(self, name, script):
        self.program(f"bin/{name}", f"#!/bin/sh\n{script}\n")

    def download(self, name):
        shutil.copytree(PROJECT / "launchers", self.home / name / "launchers")
        for file in LINUX, MAC, "pyproject.toml":
            shutil.copy(PROJECT / file, self.home / name)
        return self.home / name

    def start(self, launcher=LINUX, **variables):
        """Gives what was called, and keeps the words and the status."""
        (self.home / "calls").write_text("")
        done = subprocess.run(
            [self.folder / launcher],
            env={"HOME": self.home, "PATH": self.home / "bin", **variables},
            input="",
            capture_output=True,
            text=True,
        )
        self.said = " ".join((done.stdout + done.stderr).split())
        self.status = done.returncode
        return (self.home / "calls").read_text().splitlines()


@pytest.fixture
def laptop(tmp_path):
    if os.name != "posix":
        pytest.skip("these launchers need bash")
    return Laptop(tmp_path)


@pytest.mark.parametrize(("launcher", "system"), [(LINUX, "Linux x86_64"), (MAC, "Darwin arm64")])
def test_only_the_first_start_fetches_and_none_writes_in_the_download(laptop, launcher, system):
    before = sorted(laptop.folder.rglob("*"))
    station = "station in R&D! (é) 1"
    assert laptop.start(launcher, SYSTEM=system) == ["curl", "uv venv", "uv pip", station]
    assert "150 MB" in laptop.said
    assert laptop.start(launcher, SYSTEM=system) == [station]
    assert (laptop.status, sorted(laptop.folder.rglob("*"))) == (0, before)


def test_a_newer_download_runs_its_own_code_and_cannot_spoil_the_older(laptop):
    laptop.start()
    older, laptop.folder = laptop.folder, laptop.download("newer")
    (laptop.folder / "pyproject.toml").write_text("# another library")
    (laptop.home / "no-pip").touch()
    assert laptop.start() == []
    newer, laptop.folder = laptop.folder, older
    assert laptop.start() == [f"station in {older.name}"]
    (laptop.home / "no-pip").unlink()
    laptop.folder = newer
    assert laptop.start() == ["uv pip", "station in newer"]


def test_a_newer_download_that_needs_no_new_library_needs_no_network(laptop):
    laptop.start()
    for file in laptop.folder / "pyproject.toml", laptop.home / "needs-nothing-new":
        file.write_text("# another version")
    assert laptop.start() == [f"station in {laptop.folder.name}"]


@pytest.mark.parametrize("step", ["curl", "venv", "pip"])
def test_a_start_that_lost_the_network_says_so_and_the_next_finishes(laptop, step):
    (laptop.home / f"no-{step}").touch()
    laptop.start()
    assert laptop.status == 1
    assert "needs the internet" in laptop.said
    (laptop.home / f"no-{step}").unlink()
    laptop.command("ps", "echo bash launchers/start.sh")  # the failure's window is still open
    assert laptop.start()[-3:] == ["uv venv", "uv pip", f"station in {laptop.folder.name}"]


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"SYSTEM": "Linux i686"}, "64-bit"),
        ({"SYSTEM": "Darwin x86_64", "RELEASE": "11.7"}, "macOS 12"),
        ({"STATUS": "1"}, "cannot go on"),
        ({"STATUS": "70"}, "has crashed"),
    ],
)
def test_a_failure_is_named(laptop, variables, words):
    laptop.start(**variables)
    assert laptop.status == 1
    assert words in laptop.said


def test_a_second_double_click_leaves_the_first_to_set_up(laptop):
    turn = laptop.home / ".local/share/duelstation-tools/setting-up"
    turn.parent.mkdir(parents=True)
    turn.write_text("1\n")
    laptop.command("ps", "echo bash launchers/start.sh")
    assert laptop.start() == []
    assert "already setting up" in laptop.said
    laptop.command("ps", "echo another program, after a power cut")
    assert "uv pip" in laptop.start()


def test_a_full_disk_is_named_before_anything_is_fetched(laptop):
    laptop.command("df", "echo heading; echo disk 9999999 9999 204800")
    assert laptop.start() == []
    assert "200 MB is free" in laptop.said


@pytest.mark.parametrize("launcher", [LINUX, MAC])
def test_a_launcher_by_itself_asks_for_the_zip_to_be_unpacked(laptop, launcher):
    shutil.rmtree(laptop.folder / "launchers")
    laptop.start(launcher)
    assert "Unpack the whole ZIP" in laptop.said


def test_from_a_file_manager_it_opens_a_terminal_or_else_shows_the_failure_as_text(laptop):
    laptop.command("xdg-open", 'cat "$1" >> ~/calls')
    assert "crashed" in "".join(laptop.start(DISPLAY=":0", STATUS="70", TMPDIR=laptop.home))
    laptop.command("konsole", 'echo "$@" >> ~/calls')
    assert laptop.start(DISPLAY=":0") == [f"-e bash {laptop.folder / LINUX}"]


def test_the_launchers_agree_and_name_only_listed_libraries():
    scripts = [(PROJECT / name).read_bytes() for name in (WINDOWS, "launchers/start.sh")]
    for fact in rb"UV_VERSION=([\d.]+)", rb"(\d+ MB), and takes":
        assert len({re.search(fact, script)[1] for script in scripts}) == 1
    assert scripts[0].isascii()  # cmd reads it in the console's code page
    libraries = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    built = tomllib.loads((PROJECT / "launchers/uv.toml").read_text())["pip"]["no-binary"]
    assert set(built) <= {library.partition(">")[0] for library in libraries}
