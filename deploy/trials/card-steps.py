"""What card.sh does with the machine. It copies files, presses keys and looks."""

import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from guest import (
    DYING_RELEASE,
    RADIOS,
    as_station,
    join_as_phone,
    pretend_wifi_firmware,
    sql,
    wait_for_station,
    wait_until,
)
from machine import Machine

# In the shape that Imager 2 writes, but with a cable for the Wi-Fi.
_FROM_IMAGER = {
    "meta-data": "instance-id: rpi-imager-1\ndsmode: local\n",
    "user-data": (
        "#cloud-config\nhostname: barn\npackages: [avahi-daemon]\n"
        "users: [{name: jo, shell: /bin/bash}]\nruncmd: [[touch, /var/tmp/from-imager]]\n"
    ),
    "network-config": (
        "network:\n  version: 2\n  renderer: NetworkManager\n"
        "  ethernets: {eth0: {dhcp4: true, optional: true}}\n"
    ),
    "config.txt": "[pi5]\ndtoverlay=nospi10\n",
    "cmdline.txt": "console=tty1 cfg80211.ieee80211_regdom=GB\n",
}
_PATIENCE = 7200  # seconds; an emulated machine is slow to unpack 400 packages
_ON_CARD = "/boot/firmware"


class Computer:
    """Any computer with the card in it, which sees only the FAT partition."""

    def __init__(self, output: Path) -> None:
        self._output = output
        self._desk = output / "desk"

    def download(self) -> Path:
        shutil.rmtree(self._desk, ignore_errors=True)
        shutil.unpack_archive(self._output / "download.zip", self._desk)
        return self._desk / "duelstation-main"

    def copy(self, *paths: Path) -> None:
        subprocess.run(["mcopy", "-soi", self._output / "boot.img", *paths, "::"], check=True)

    def write_with_imager(self) -> None:
        self._desk.mkdir(exist_ok=True)
        for name, text in _FROM_IMAGER.items():
            (self._desk / name).write_text(text)
            self.copy(self._desk / name)


def _wait_for_words(pi: Machine, words: str, picture: str, console: int = 9) -> None:
    wait_until(pi, f"grep -aqs '{words}' /dev/vcs{console}", _PATIENCE)
    wait_until(pi, f"grep -qx tty{console} /sys/class/tty/tty0/active", 30)
    pi.screenshot(picture)


def _wait_until_done(pi: Machine) -> str:
    """The report that it leaves on the card."""
    wait_until(pi, "systemctl -q is-active multi-user.target", _PATIENCE)
    wait_until(pi, "! systemctl -q is-active duelstation-card", _PATIENCE)
    wait_for_station(pi)
    assert pi.run("cat /sys/class/tty/tty0/active") == "tty1"
    pi.run(f"[ ! -e {_ON_CARD}/duelstation-main ]")
    return pi.run(f"cat {_ON_CARD}/duelstation-report.txt")


def _restart_with(pi: Machine, computer: Computer, folder: Path) -> None:
    pi.run("systemd-run --on-active=1 systemctl poweroff")
    pi.wait_for_power_off()
    computer.copy(folder)
    pi.power_on()


def _release(computer: Computer, version: str) -> Path:
    folder = computer.download()
    project = folder / "pyproject.toml"
    project.write_text(project.read_text().replace('version = "', f'version = "{version}+', 1))
    return folder


def folder_forgotten(pi: Machine, computer: Computer) -> str:
    computer.write_with_imager()
    computer.copy(computer.download() / "vendor-data")
    pi.power_on(has_network=False)
    wait_until(pi, "grep -aq login: /dev/vcs1", _PATIENCE)
    pi.run("printf '\\e[13]' >/dev/tty1")  # this machine blanks its console, as a Pi does not
    _wait_for_words(pi, "folder is not on this card", "forgotten", console=1)
    pi.run("sync")
    pi.cut_power()
    return "the screen says so"


def no_network(pi: Machine, computer: Computer) -> str:
    computer.copy(computer.download())
    pi.power_on(has_network=False)
    _wait_for_words(pi, "Waiting for the internet", "no-network")
    pi.plug_in_network(True)
    return "it waits, and says why"


def cut_while_installing(pi: Machine, computer: Computer) -> str:
    _wait_for_words(pi, "Unpacking", "unpacking")
    pi.cut_power()
    pi.power_on()
    _wait_for_words(pi, "Installing Duelstation", "picked-up")
    report = _wait_until_done(pi)
    assert pi.run("dpkg --audit") == ""
    wait_until(pi, "[ -e /var/tmp/from-imager ] && id jo")
    return report


def first_duel(pi: Machine, computer: Computer) -> str:
    pi.plug_in_network(False)
    pi.run("systemctl restart duelstation")  # so that the attract loop takes no press
    pi.screenshot("menu")
    pi.press("kp_enter", "kp_enter", "kp_enter", "up", "up", "h")
    pi.screenshot("duel")
    actions = sql(pi, "SELECT line FROM actions")
    assert "hit" in actions, actions
    return f"{len(actions.splitlines())} actions stored"


def menu_choices(pi: Machine, computer: Computer) -> str:
    """This Pi is third from the end of the Station menu, which is last in the main one."""
    details = "/etc/duelstation/hotspot.toml"
    taken = as_station("from duelstation.system import network; print(network.room().taken)")
    pretend_wifi_firmware(pi)
    pi.run(f"{RADIOS}; systemctl restart duelstation")
    pi.press("up", "ret", "up", "up", "up", "ret")
    pi.screenshot("this-pi")
    pi.press("ret")
    pi.screenshot("country")
    pi.press("ret")
    wait_until(pi, "iw dev wlan0 info | grep -q 'type AP'")
    wait_until(pi, "! pgrep -f '[c]hoices.py'")
    first = tomllib.loads(pi.run(f"cat {details}"))
    join_as_phone(pi, first["ssid"], first["password"])
    assert pi.run(taken) == "1"
    pi.press("h")
    wait_until(pi, "ss -ltn | grep -q :8080")
    pi.press("shift", "shift")
    pi.screenshot("hotspot")

    pi.press("backspace", "down", "down", "ret", "h")
    wait_until(pi, f"! grep -q {first['password']} {details} && ! pgrep -f '[c]hoices.py'")
    wait_until(pi, "! ip netns exec phone iw dev wlan1 link | grep -q Connected")
    password = tomllib.loads(pi.run(f"cat {details}"))["password"]
    pi.press("shift", "backspace", "down", "down", "ret", "down", "ret")
    wait_until(pi, "[ -s /etc/duelstation/speaker ] && ! pgrep -f '[c]hoices.py'")
    pi.press("shift", "down", "ret")
    wait_until(pi, f"grep -q gpio-shutdown {_ON_CARD}/config.txt")
    pi.press("shift")
    pi.screenshot("chosen")

    pi.run(f"! journalctl | grep {password}")
    holders = pi.run(f"grep -rls {password} /boot /etc /var /run /tmp /opt || true").split()
    modes = pi.run(f"stat -c '%a %n' {' '.join(holders)}")
    assert all(line[2] == "0" and " /boot" not in line for line in modes.splitlines()), modes
    connect = "import socket; socket.socket(socket.AF_UNIX).connect('/run/duelstation-choices')"
    assert "PermissionError" in pi.run(f'runuser -u jo -- python3 -c "{connect}"', status=1)
    return f"a phone joined and was turned out; the password is only in\n{modes}"


def upgrade(pi: Machine, computer: Computer) -> str:
    """With no network, from a folder that has been through both Windows and a Mac."""
    games = sql(pi, "SELECT * FROM actions")
    folder = _release(computer, "99")
    for file in list(filter(Path.is_file, folder.rglob("*"))):
        if file.suffix in (".sh", ".py", ".txt", ".toml", ".service", ".socket"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
        file.with_name(f"._{file.name}").write_bytes(b"\0\5\26\7")
    outer = folder.parent / "outer" / folder.name
    outer.mkdir(parents=True)
    folder.rename(outer / folder.name)
    _restart_with(pi, computer, outer)
    pi.plug_in_network(False)
    _wait_for_words(pi, "Upgrading Duelstation", "upgrading")
    report = _wait_until_done(pi)
    assert pi.run("duelstation --version").startswith("duelstation 99+"), report
    assert sql(pi, "SELECT * FROM actions") == games
    return report


def broken_upgrade(pi: Machine, computer: Computer) -> str:
    """It converts the games and dies, and the power is cut before the old one is back."""
    games = sql(pi, "SELECT * FROM actions")
    folder = _release(computer, "100")
    with (folder / "duelstation" / "cli.py").open("a") as code:
        code.write(DYING_RELEASE)
    _restart_with(pi, computer, folder)
    wait_until(pi, "journalctl -b -t duelstation | grep -q 'only the service meets'", _PATIENCE)
    pi.run("sync; [ -L /var/lib/duelstation.installing/before/.release ]")
    pi.cut_power()
    pi.power_on()
    _wait_for_words(pi, "That did not work", "broken-upgrade")
    report = _wait_until_done(pi)
    assert "the old one is back" in report, report
    assert pi.run("duelstation --version").startswith("duelstation 99+")
    assert sql(pi, "SELECT * FROM actions") == games
    pi.screenshot("old-one-back")
    return report


_STEPS = [
    folder_forgotten,
    no_network,
    cut_while_installing,
    first_duel,
    menu_choices,
    upgrade,
    broken_upgrade,
]

if __name__ == "__main__":
    root, output, mirror = sys.argv[1:]
    machine = Machine(Path(root), Path(output), mirror)
    try:
        for step in _STEPS:
            started = time.monotonic()
            said = step(machine, Computer(Path(output)))
            print(f"== {step.__name__} ({time.monotonic() - started:.0f} s): {said}", flush=True)
    except BaseException:
        machine.screenshot("failure")
        print(machine.run("journalctl -n 60 -u duelstation-card -u duelstation"))
        raise
    finally:
        machine.cut_power()
    print("== All passed")
