"""The Wi-Fi that phones join: the Pi's own hotspot, or a router's name and password."""

import json
import os
import secrets
import shutil
import subprocess
import time
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ADDRESS = "10.42.0.1"
# Outside netplan, which is said to be given only the profiles that are named netplan-*.
PROFILE = Path("/etc/NetworkManager/system-connections/duelstation-hotspot.nmconnection")
DETAILS = Path("/etc/duelstation/hotspot.toml")
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")
ADAPTER = Path("/sys/class/net/wlan0")
FIRMWARE_BEFORE = Path("/etc/duelstation/wifi-firmware-before")
# A restart loads the chosen firmware, and empties /run. The station's screen looks for this too.
RESTART_DUE = Path("/run/duelstation-wifi-restart-due")
_FIRMWARE_GROUP = "cyfmac43455-sdio.bin"
_CROWD_FIRMWARE = "cyfmac43455-sdio-minimal.bin"  # it holds 19 phones; the standard one, about 7
_RESTART_NOTICE = "Restart the Pi to make room for 19 phones; until then the hotspot holds about 7."
_ADAPTER_SECONDS = 30
_DISCONNECTED = 30  # the lowest of NetworkManager's device states that can start a connection
_UUID = "6f0c1d52-8a3e-4b77-9d41-d0e157a71074"
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
Say = Callable[[str], None]


class HotspotError(Exception):
    pass


class Hotspot(NamedTuple):
    ssid: str
    password: str


class _Firmware(NamedTuple):
    """What update-alternatives knows of the radio's firmware, as paths."""

    current: str
    offered: list[str]
    is_automatic: bool


def choose(name: str | None, password: str | None) -> Hotspot:
    """What is not given stays as it was, so that phones which have joined still can."""
    try:
        old = tomllib.loads(DETAILS.read_text("utf-8"))
    except (OSError, ValueError):
        old = {}
    if "address" not in old:  # a router's, which the hotspot must not pose as
        old = {}
    if name is None:
        name = str(old.get("ssid", "Duelstation"))
    if password is None:
        password = str(old.get("password", _fresh_password()))
    if not (name.isprintable() and name.strip() and len(name.encode()) <= 32):
        raise HotspotError("The Wi-Fi's name must be printable text of 1 to 32 bytes.")
    if not (password.isascii() and password.isprintable() and 8 <= len(password) <= 63):
        raise HotspotError(
            "The Wi-Fi's password must be 8 to 63 unaccented letters, digits, spaces or signs."
        )
    return Hotspot(name, password)


def _fresh_password() -> str:
    return "".join(secrets.choice(_PLAIN_LETTERS) for _ in range(12))


def choose_router(name: str | None, password: str | None) -> Hotspot:
    if name is None or password is None:
        raise HotspotError("--router needs the router's Wi-Fi --name and --password.")
    return choose(name, password)


def country_code(text: str) -> str:
    code = "GB" if text.upper() == "UK" else text.upper()
    lines = COUNTRIES.read_text("utf-8").splitlines()
    if code not in {line[:2] for line in lines if not line.startswith("#")}:
        raise HotspotError("--hotspot needs --country and a two-letter code, such as GB, US or DE.")
    return code


def check_adapter() -> None:
    if not ADAPTER.exists():
        raise HotspotError(f"A hotspot needs the Pi's Wi-Fi, and there is no {ADAPTER.name}.")


def profile(hotspot: Hotspot) -> str:
    """NetworkManager's keyfile. The name is given as bytes, which need no escaping."""
    ssid = "".join(f"{byte};" for byte in hotspot.ssid.encode())
    password = hotspot.password.replace("\\", r"\\").replace(" ", r"\s")
    # pmf=1 turns protected management frames off, which some Pi radios cannot serve.
    # The channel is fixed, as the firmware for a crowd has no automatic choice or radar channels.
    # method=shared gives out addresses with dnsmasq. It needs a firewall tool only to pass phones
    # on to a wired network, so none is installed.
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


def details(hotspot: Hotspot, address: str | None = ADDRESS) -> str:
    """What the station's menu reads. For printable text, a JSON string is a TOML string."""
    values = hotspot._asdict()
    if address:
        values["address"] = address
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in values.items())


def turn_on(hotspot: Hotspot, country: str, say: Say = print) -> None:
    before = {path: path.read_text("utf-8") for path in (PROFILE, DETAILS) if path.exists()}
    # A fresh card has Wi-Fi off twice: in rfkill, and in NetworkManager's own state.
    run_command("raspi-config", "nonint", "do_wifi_country", country)
    run_command("nmcli", "radio", "wifi", "on")
    _wait_for_adapter()
    # All is said before the hotspot starts, which may end the login.
    changed_firmware = _choose_crowd_firmware()
    say(
        f"Starting the hotspot. A login over Wi-Fi ends here; join the hotspot to log in again.\n"
        f"  Name:      {hotspot.ssid}\n  Password:  {hotspot.password}\n  Address:   {ADDRESS}\n"
        "Switch the pages on from the station's menu: Station > Phone pages."
    )
    if RESTART_DUE.exists():
        say(_RESTART_NOTICE)
    elif _crowd_firmware(_firmware()) is None:
        say("This system has no Wi-Fi firmware for a crowd, so the hotspot holds about 7 phones.")
    try:
        _start(profile(hotspot), details(hotspot))
    except HotspotError as error:
        with suppress(HotspotError):
            _put_back_files(before)
        if changed_firmware:
            _put_back_firmware(say)
        raise HotspotError(f"The hotspot did not start, so it is as it was: {error}") from None


def renew_password() -> None:
    """Every phone is turned away until it is given the new one."""
    if not PROFILE.exists():
        raise HotspotError("The hotspot is not on.")
    renewed = choose(None, _fresh_password())
    _start(profile(renewed), details(renewed))


def turn_off(say: Say = print) -> None:
    _remove_files()
    _put_back_firmware(say)


def use_router(router: Hotspot, say: Say = print) -> None:
    """The screen shows the router's code in place of the hotspot's. The router gives addresses."""
    say(
        f"Plug the Pi into a LAN socket of the router {router.ssid}. A login over the hotspot ends "
        "here.\nStation > Phone pages shows the Pi's new address."
    )
    turn_off(say)
    write_file(DETAILS, details(router, address=None), 0o640, "duelstation")


def upgrade(say: Say = print) -> None:
    """Gives a hotspot from an earlier release the firmware for a crowd."""
    if PROFILE.exists() and not FIRMWARE_BEFORE.exists() and _choose_crowd_firmware():
        say(_RESTART_NOTICE)


def _wait_for_adapter() -> None:
    """NetworkManager refuses a connection until the radio and wpa_supplicant are both up."""
    for _ in range(_ADAPTER_SECONDS):
        try:
            state = run_command("nmcli", "-g", "GENERAL.STATE", "device", "show", ADAPTER.name)
        except HotspotError as error:  # it may not have noticed the adapter yet
            state = str(error)
        number = state.partition(" ")[0]  # as in "20 (unavailable)"
        if number.isdigit() and int(number) >= _DISCONNECTED:
            return
        time.sleep(1)
    raise HotspotError(
        f"The Pi's Wi-Fi was not ready after {_ADAPTER_SECONDS} seconds, so restart the Pi and "
        f"try again (its state: {state.strip().rstrip('.')})."
    )


def _firmware() -> _Firmware:
    try:
        answer = run_command("update-alternatives", "--query", _FIRMWARE_GROUP)
    except HotspotError:  # only Raspberry Pi's own package offers a choice
        answer = ""
    lines = [line.partition(": ") for line in answer.splitlines()]
    fields = {key: value for key, _, value in lines}
    offered = [value for key, _, value in lines if key == "Alternative"]
    return _Firmware(fields.get("Value", ""), offered, fields.get("Status") == "auto")


def _crowd_firmware(firmware: _Firmware) -> str | None:
    """Its path must be spelt as the package did, which may be under /lib or /usr/lib."""
    return next((path for path in firmware.offered if Path(path).name == _CROWD_FIRMWARE), None)


def _choose_crowd_firmware() -> bool:
    """True if that was a change."""
    firmware = _firmware()
    wanted = _crowd_firmware(firmware)
    if wanted is None or wanted == firmware.current:
        return False
    before = "auto" if firmware.is_automatic else firmware.current
    write_file(FIRMWARE_BEFORE, before, 0o644, "root")
    run_command("update-alternatives", "--set", _FIRMWARE_GROUP, wanted)
    RESTART_DUE.touch()
    return True


def _put_back_firmware(say: Say) -> None:
    """A choice that someone else made, before or since, is left alone."""
    if not FIRMWARE_BEFORE.exists():
        return
    before = FIRMWARE_BEFORE.read_text("utf-8")
    firmware = _firmware()
    if firmware.current == _crowd_firmware(firmware):
        if before in firmware.offered:
            run_command("update-alternatives", "--set", _FIRMWARE_GROUP, before)
        else:
            run_command("update-alternatives", "--auto", _FIRMWARE_GROUP)
        if not RESTART_DUE.exists():
            say("The Pi goes back to its earlier Wi-Fi firmware at the next restart.")
    FIRMWARE_BEFORE.unlink()
    RESTART_DUE.unlink(missing_ok=True)


def _put_back_files(before: dict[Path, str]) -> None:
    if PROFILE in before and DETAILS in before:
        _start(before[PROFILE], before[DETAILS])
        return
    _remove_files()
    if DETAILS in before:  # a router's
        write_file(DETAILS, before[DETAILS], 0o640, "duelstation")


def _remove_files() -> None:
    DETAILS.unlink(missing_ok=True)
    if PROFILE.exists():
        PROFILE.unlink()
        with suppress(HotspotError):  # a NetworkManager that is not running has nothing to forget
            run_command("nmcli", "connection", "reload")


def _start(profile_text: str, details_text: str) -> None:
    write_file(PROFILE, profile_text, 0o600, "root")
    write_file(DETAILS, details_text, 0o640, "duelstation")
    run_command("nmcli", "connection", "load", str(PROFILE))
    run_command("nmcli", "--wait", "60", "connection", "up", "uuid", _UUID)


def write_file(path: Path, text: str, mode: int, group: str) -> None:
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


def run_command(*command: str) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    except OSError as error:
        raise HotspotError(f"{command[0]} could not be run: {error.strerror}.") from None
    if done.returncode:
        cause = (done.stderr or done.stdout).strip().partition("\n")[0].removeprefix("Error: ")
        raise HotspotError(f"{command[0]} failed: {cause.rstrip('.') or 'it gave no reason'}.")
    return done.stdout
