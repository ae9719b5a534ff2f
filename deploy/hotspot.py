"""The Wi-Fi hotspot, for install.sh: `check`, `on` or `off`.

It uses only the standard library, because `check` runs before anything is installed.
"""

import argparse
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ADDRESS = "10.42.0.1"
PROFILE = Path("/etc/NetworkManager/system-connections/duelstation-hotspot.nmconnection")
DETAILS = Path("/etc/duelstation/hotspot.toml")
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")
ADAPTER = Path("/sys/class/net/wlan0")
_UUID = "6f0c1d52-8a3e-4b77-9d41-d0e157a71074"
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


class HotspotError(Exception):
    pass


class Hotspot(NamedTuple):
    ssid: str
    password: str


def choose(name: str | None, password: str | None) -> Hotspot:
    """What is not given stays as it was, so that phones which have joined still can."""
    try:
        old = tomllib.loads(DETAILS.read_text("utf-8"))
    except (OSError, ValueError):
        old = {}
    if name is None:
        name = str(old.get("ssid", "Duelstation"))
    if password is None:
        fresh = "".join(secrets.choice(_PLAIN_LETTERS) for _ in range(12))
        password = str(old.get("password", fresh))
    if not (name.isprintable() and name.strip() and len(name.encode()) <= 32):
        raise HotspotError("The hotspot's name must be printable text of 1 to 32 bytes.")
    if not (password.isascii() and password.isprintable() and 8 <= len(password) <= 63):
        raise HotspotError(
            "The hotspot's password must be 8 to 63 unaccented letters, digits, spaces or signs."
        )
    return Hotspot(name, password)


def country_code(text: str) -> str:
    code = "GB" if text.upper() == "UK" else text.upper()
    lines = COUNTRIES.read_text("utf-8").splitlines()
    if code not in {line[:2] for line in lines if not line.startswith("#")}:
        raise HotspotError("--hotspot needs --country and a two-letter code, such as GB, US or DE.")
    return code


def profile(hotspot: Hotspot) -> str:
    """NetworkManager's keyfile. The name is given as bytes, which need no escaping."""
    ssid = "".join(f"{byte};" for byte in hotspot.ssid.encode())
    password = hotspot.password.replace("\\", r"\\").replace(" ", r"\s")
    # pmf=1 turns protected management frames off, which some Pi radios cannot serve.
    return f"""\
[connection]
id=duelstation-hotspot
uuid={_UUID}
type=wifi
interface-name={ADAPTER.name}
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
band=bg
channel=6
ssid={ssid}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={password}

[ipv4]
method=shared
address1={ADDRESS}/24

[ipv6]
method=disabled
"""


def details(hotspot: Hotspot) -> str:
    """What the station's menu reads. For printable text, a JSON string is a TOML string."""
    values = {**hotspot._asdict(), "address": ADDRESS}
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in values.items())


def turn_on(hotspot: Hotspot, country: str) -> None:
    before = [path.read_text("utf-8") for path in (PROFILE, DETAILS) if path.exists()]
    run_command("raspi-config", "nonint", "do_wifi_country", country)
    run_command("nmcli", "radio", "wifi", "on")
    notice = (
        f"Starting the hotspot. A login over Wi-Fi ends here; join the hotspot to log in again.\n"
        f"  Name:      {hotspot.ssid}\n  Password:  {hotspot.password}\n  Address:   {ADDRESS}\n"
        "Switch the pages on from the station's menu: Station > Phone pages.\n"
    )
    with suppress(OSError):  # the terminal may be gone already
        os.write(1, notice.encode())
    try:
        _start(profile(hotspot), details(hotspot))
    except HotspotError as error:
        with suppress(HotspotError):
            _start(*before) if len(before) == 2 else turn_off()
        raise HotspotError(f"The hotspot did not start, so it is as it was: {error}") from None


def turn_off() -> None:
    DETAILS.unlink(missing_ok=True)
    if PROFILE.exists():
        PROFILE.unlink()
        with suppress(HotspotError):  # a NetworkManager that is not running has nothing to forget
            run_command("nmcli", "connection", "reload")


def _start(profile_text: str, details_text: str) -> None:
    _write(PROFILE, profile_text, 0o600, "root")
    _write(DETAILS, details_text, 0o640, "duelstation")
    run_command("nmcli", "connection", "load", str(PROFILE))
    run_command("nmcli", "--wait", "60", "connection", "up", "uuid", _UUID)


def _write(path: Path, text: str, mode: int, group: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}~")
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    shutil.chown(draft, group=group)
    draft.chmod(mode)
    draft.replace(path)


def run_command(*command: str) -> None:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    except OSError as error:
        raise HotspotError(f"{command[0]} could not be run: {error.strerror}.") from None
    if done.returncode:
        cause = (done.stderr or done.stdout).strip().partition("\n")[0].removeprefix("Error: ")
        raise HotspotError(f"{command[0]} failed: {cause.rstrip('.') or 'it gave no reason'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "on", "off"])
    parser.add_argument("--country", default="")
    parser.add_argument("--name")
    parser.add_argument("--password")
    args = parser.parse_args()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # changing the Wi-Fi can end the login
    if args.action == "off":
        turn_off()
        return
    hotspot, country = choose(args.name, args.password), country_code(args.country)
    if not ADAPTER.exists():
        raise HotspotError(f"A hotspot needs the Pi's Wi-Fi, and there is no {ADAPTER.name}.")
    if args.action == "on":
        turn_on(hotspot, country)


if __name__ == "__main__":
    try:
        main()
    except HotspotError as error:
        sys.exit(str(error))
