"""Asks about the station that is installed in the machine."""

import hashlib
import shlex

from machine import Machine

SOURCE = "/home/organiser/duelstation"
DATA = "/var/lib/duelstation"
JOURNAL = f"{DATA}/journal.sqlite3"
LOG = f"{DATA}/station.log"
# Added to cli.py, this makes a version that passes its trial run, then converts the data and dies.
DYING_RELEASE = f"""
import os, sqlite3
if "NOTIFY_SOCKET" in os.environ:
    sqlite3.connect("{JOURNAL}").execute("PRAGMA user_version = 99")
    raise SystemExit("A fault that only the service meets.")
"""
# The second simulated radio is a phone, in a network namespace of its own.
RADIOS = "modprobe mac80211_hwsim; ip netns add phone; iw phy phy1 set netns name phone"
WIFI_FIRMWARE = "/lib/firmware/cypress/cyfmac43455-sdio.bin"
_PYTHON = "/opt/duelstation/current/venv/bin/python -I"
_AS_STATION = "systemd-run --quiet --wait --pipe --uid=duelstation -p NoNewPrivileges=yes"


def service(pi: Machine, key: str) -> str:
    return pi.run(f"systemctl show --value -p {key} duelstation")


def wait_until(pi: Machine, test: str, seconds: int = 300) -> None:
    pi.run(f"timeout {seconds} bash -c {shlex.quote(f'until {test}; do sleep 1; done')}")


def wait_for_station(pi: Machine) -> None:
    wait_until(pi, "systemctl -q is-active duelstation")


def sql(pi: Machine, query: str) -> str:
    return pi.run(f"runuser -u duelstation -- python3 -m sqlite3 {JOURNAL} {shlex.quote(query)}")


def as_station(code: str) -> str:
    return f"{_AS_STATION} {_PYTHON} -c {shlex.quote(code)}"


def restart_station(pi: Machine) -> None:
    """Leaves the main menu's cursor on its first row, since a duel is always waiting."""
    pi.run("systemctl restart duelstation")


def pretend_wifi_firmware(pi: Machine) -> None:
    """Two empty files stand in for the Pi's."""
    group = WIFI_FIRMWARE.rpartition("/")[2]
    for kind, priority in ("standard", 50), ("minimal", 10):
        file = WIFI_FIRMWARE.replace(".bin", f"-{kind}.bin")
        pi.run(f"install -D /dev/null {file}")
        pi.run(f"update-alternatives --install {WIFI_FIRMWARE} {group} {file} {priority}")


def join_as_phone(pi: Machine, name: str, password: str) -> str:
    """The address that the hotspot gives it."""
    key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()
    pi.run(f"printf 'network={{\\nssid={name.encode().hex()}\\npsk={key}\\n}}\\n' >/tmp/phone.conf")
    phone = "ip netns exec phone"
    pi.run(f"{phone} wpa_supplicant -B -i wlan1 -c /tmp/phone.conf -P /tmp/phone.pid >/dev/null")
    lease = pi.run(f"{phone} busybox udhcpc -i wlan1 -n -q -t 40 -s /bin/true").splitlines()[-1]
    assert "obtained from 10.42.0.1" in lease, lease
    return lease
