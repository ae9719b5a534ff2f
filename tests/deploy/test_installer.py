"""What can be checked without installing. deploy/trials/ runs the rest."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import from_card
import pytest

from duelstation.system.systemd import PING_SECONDS
from tests.manual.pages import flags, page

PROJECT = Path(__file__).parents[2]
DEPLOY = PROJECT / "deploy"
DEBIAN_NAMES = {
    "beautifulsoup4": "bs4",
    "opencv-python-headless": "opencv",
    "pillow": "pil",
    "pygame-ce": "pygame",
}


def test_apt_supplies_every_dependency():
    wanted = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", line)[0].lower() for line in wanted}
    packages = (DEPLOY / "packages.txt").read_text().splitlines()
    assert {f"python3-{DEBIAN_NAMES.get(name, name)}" for name in names} <= set(packages)


def test_the_watchdog_allows_for_several_missed_pings():
    seconds = re.search(r"^WatchdogSec=(\d+)$", (DEPLOY / "duelstation.service").read_text(), re.M)
    assert int(seconds[1]) >= 5 * PING_SECONDS


def test_the_service_may_open_the_cameras_dma_heaps():
    """Raspberry Pi OS gives /dev/dma_heap to the video group."""
    unit = (DEPLOY / "duelstation.service").read_text()
    assert "video" in re.search(r"^SupplementaryGroups=(.*)$", unit, re.M)[1].split()
    assert not re.search(r"^(PrivateDevices|DevicePolicy|DeviceAllow|ProtectClock)=", unit, re.M)


def test_a_command_under_sudo_may_read_the_organisers_private_video(tmp_path):
    """It runs as command.sh runs it: as another user, lent the power to open any file."""
    power = ["--inh-caps=+dac_override", "--ambient-caps=+dac_override"]
    lent = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", *power]
    if not shutil.which("setpriv") or subprocess.run([*lent, "true"]).returncode:
        pytest.skip("this needs root, and setpriv")
    video = tmp_path / "private.mp4"
    video.write_bytes(b"no video")
    video.chmod(0o600)
    watch = [sys.executable, "-B", "-m", "duelstation", "watch", video]
    as_owner, as_station = (
        subprocess.run(command, capture_output=True, cwd=PROJECT).stderr
        for command in (watch, [*lent, *watch])
    )
    assert as_station == as_owner and b"private.mp4" in as_owner


def installer(*options):
    # On a Pi, an installer that got past its checks would really install.
    if Path("/etc/rpi-issue").exists() or not shutil.which("bash"):
        pytest.skip("this needs bash, on a machine that is not a Pi")
    command = ["bash", DEPLOY / "install.sh", *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "not Raspberry Pi OS; nothing was changed"),
        (["--uninstall"], "not Raspberry Pi OS; nothing was changed"),
        (["--unistall"], "--unistall is not an option"),
        (["--uninstall", "--hotspot"], "no other option"),
        (["--hotspot", "--router"], "give only one"),
        (["--hotspot", "--country"], "--country needs a value"),
        (["--password", "a secret word"], "--password needs --hotspot."),
    ],
)
def test_a_refusal_is_one_sentence(options, cause):
    done = installer(*options)
    status = from_card.WRONG_SYSTEM if "Raspberry Pi OS" in cause else 1
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr


def test_the_manual_has_every_option_and_no_other():
    options = flags(installer("--help").stdout)
    assert "--hotspot" in options
    assert options == flags(page("building"))
