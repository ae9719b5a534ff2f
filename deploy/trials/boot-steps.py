"""What boot.sh does with the machine. Each step begins and ends with the station running."""

import json
import shlex
import sys
import time
from pathlib import Path

from guest import (
    DYING_RELEASE,
    JOURNAL,
    RADIOS,
    SOURCE,
    WIFI_FIRMWARE,
    as_station,
    join_as_phone,
    pretend_wifi_firmware,
    service,
    sql,
    wait_for_station,
    wait_until,
)
from machine import Machine
from output_steps import large_screen, late_screen, speaker
from stick_steps import usb_stick

_INSTALL = f"bash {SOURCE}/deploy/install.sh"


def install(pi: Machine) -> str:
    pi.run(_INSTALL)
    process = f"/proc/{service(pi, 'MainPID')}"
    assert pi.run(f"stat -c %U {process}") == "duelstation"
    assert "/dev/dri/card" in pi.run(f"ls -l {process}/fd")
    assert "RUNNING" in pi.run("cat /proc/asound/card0/pcm0p/sub0/status")
    time.sleep(50)  # past the console's blanking and the watchdog's limit
    pi.screenshot("attract")
    pi.press("backspace")
    pi.screenshot("menu")
    assert service(pi, "NRestarts") == "0"
    return "running as duelstation, on the display and the USB speaker"


def power_cut(pi: Machine) -> str:
    pi.press("ret", "ret", "ret", "up", "up", "h")
    before = sql(pi, "SELECT line FROM actions")
    assert "hit" in before, before
    pi.screenshot("before-power-cut")
    pi.cut_power()
    pi.power_on()
    wait_for_station(pi)
    assert sql(pi, "SELECT line FROM actions") == before
    pi.screenshot("after-power-cut")
    pi.press("ret")
    pi.screenshot("resumed")
    return f"all {len(before.splitlines())} actions kept"


def console(pi: Machine) -> str:
    pi.run("systemctl stop duelstation")
    pi.press("ctrl+alt+f2")
    wait_until(pi, "grep -q login: /dev/vcs2")
    pi.run("systemctl start duelstation")
    assert pi.run("cat /sys/class/tty/tty0/active") == "tty1"
    pi.press("x", "x", "x")
    pi.run("! grep xxx /dev/vcs1 /dev/vcs2")
    return "a login while it is stopped, and no keys reach a console while it runs"


def watchdog(pi: Machine) -> str:
    first = service(pi, "MainPID")
    pi.run(f"kill -STOP {first}")
    start = time.monotonic()
    wait_until(pi, f"[ ! -e /proc/{first} ]")
    took = time.monotonic() - start
    wait_for_station(pi)
    pi.run("journalctl -b -u duelstation | grep 'Watchdog timeout'")
    return f"a stopped process was ended after {took:.0f} s, and replaced"


def permissions(pi: Machine) -> str:
    def allowed(user: str) -> set[str]:
        each = "pkcheck --process $$ --action-id $action >/dev/null 2>&1 && echo $action"
        script = shlex.quote(f"for action in $(pkaction); do {each}; done; true")
        return set(pi.run(f"runuser -u {user} -- sh -c {script}").split())

    granted = allowed("duelstation") - allowed("nobody")
    granted.discard("org.freedesktop.login1.set-wall-message")  # systemd's policy implies it
    mounting = {f"org.freedesktop.udisks2.filesystem-mount{seat}" for seat in ("", "-other-seat")}
    assert granted == mounting | {
        f"org.freedesktop.login1.{verb}{sessions}"
        for verb in ("power-off", "reboot")
        for sessions in ("", "-multiple-sessions")
    }, granted
    return (
        f"{len(granted)} of {pi.run('pkaction | wc -l')} actions beyond any user's, and the notice"
    )


def commands(pi: Machine) -> str:
    organiser = "cd /home/organiser; runuser -u organiser --"
    pi.run(f"{organiser} sh -c 'umask 77; echo Calamity Jo > players.csv'")
    pi.run(f"{organiser} sudo duelstation roster import players.csv")
    pi.run(f"{organiser} duelstation export --out games.csv")
    assert pi.run("stat -c %U /home/organiser/games.csv") == "organiser"
    assert pi.run("find /var/lib/duelstation ! -user duelstation") == ""
    return pi.run(f"{organiser} sudo duelstation doctor || true")


def newer_data(pi: Machine) -> str:
    pi.run("systemctl stop duelstation")
    version = sql(pi, "PRAGMA user_version").strip("(,)")
    sql(pi, "PRAGMA user_version = 99")
    pi.run("systemctl start --no-block duelstation")
    wait_until(pi, "grep -q 'cannot run' /dev/vcs1")
    pi.screenshot("refusal")
    shown = " ".join(pi.run("cat /dev/vcs1").split())
    assert "newer" in shown, shown
    sql(pi, f"PRAGMA user_version = {version}")
    wait_for_station(pi)
    return shown


def upgrades(pi: Machine) -> str:
    games = sql(pi, "SELECT * FROM actions")
    pi.run(f"sed -i 's/^version = .*/version = \"99.0\"/' {SOURCE}/pyproject.toml; {_INSTALL}")
    good = pi.run("realpath /opt/duelstation/current")
    fault = shlex.quote(DYING_RELEASE)
    pi.run(f"cp -a {SOURCE} /tmp/bad; echo {fault} >>/tmp/bad/duelstation/cli.py")
    said = pi.run("bash /tmp/bad/deploy/install.sh", status=1).splitlines()[-1]
    assert "only the service meets" in said, said
    assert pi.run("realpath /opt/duelstation/current") == good
    assert pi.run("duelstation --version") == "duelstation 99.0"
    assert service(pi, "ActiveState") == "active"
    assert sql(pi, "SELECT * FROM actions") == games
    return said


def hotspot(pi: Machine) -> str:
    name = 'Jo\'s "Café"; $HOME\\'
    password = ' a\\s b";#$(id) '
    options = ["--hotspot", "--country", "gb", "--name", name, "--password", password]
    pretend_wifi_firmware(pi)
    # The radio is off, as on a new card.
    said = pi.run(f"{RADIOS}; nmcli radio wifi off; {_INSTALL} {shlex.join(options)}")
    assert "room for 19 phones" in said, said
    read = "print(json.dumps(tomllib.load(open('/etc/duelstation/hotspot.toml', 'rb'))))"
    details = json.loads(pi.run(as_station(f"import json, tomllib; {read}")))
    assert details == {"ssid": name, "password": password, "address": "10.42.0.1"}

    pi.run("sync")
    pi.cut_power()
    pi.power_on()
    pi.run(RADIOS)
    wait_until(pi, "nmcli -g NAME connection show --active | grep -q hotspot")
    room = "from duelstation.system import network; print(network.room().now)"
    assert pi.run(as_station(room)) == "19"
    lease = join_as_phone(pi, name, password)

    pi.run(f"kill $(cat /tmp/phone.pid); {_INSTALL} --router --name Wagon --password tumbleweed")
    wait_until(pi, "! iw dev wlan0 info | grep -q 'type AP'")
    pi.run(f"grep Wagon /etc/duelstation/hotspot.toml; realpath {WIFI_FIRMWARE} | grep standard")
    pi.run(f"{_INSTALL} --no-hotspot; [ ! -e /etc/duelstation/hotspot.toml ]")
    wait_for_station(pi)
    return f"it outlasted a restart, and gave way to a router; {lease}"


def video_device(pi: Machine) -> str:
    """The kernel's test camera is no USB device, but OpenCV reads it as it does a webcam."""
    code = Path(__file__).with_name("webcam-steps.py").read_text()
    pi.run("systemctl stop duelstation; modprobe vivid node_types=1; udevadm settle")
    said = pi.run(as_station(code))
    assert "== All passed" in said, said
    pi.run("modprobe -r vivid; systemctl start duelstation")
    return said


def read_only_card(pi: Machine) -> str:
    pi.run("systemctl stop duelstation; sync; echo u >/proc/sysrq-trigger")
    wait_until(pi, "! touch /var/tmp/probe")
    pi.run("systemctl start duelstation")
    time.sleep(5)
    pi.screenshot("read-only")
    pi.cut_power()
    pi.power_on()
    wait_for_station(pi)
    return "the station starts"


def restart_and_shut_down(pi: Machine) -> str:
    """Station is the main menu's last row, and its own last are Restart and Shut down."""
    pi.press("up", "ret", "up", "up", "ret")
    pi.screenshot("restart")
    pi.press("h")
    pi.wait_for_boot()
    wait_for_station(pi)
    pi.press("up", "ret", "up", "ret", "h")
    pi.wait_for_power_off()
    pi.power_on()
    wait_for_station(pi)
    return "both obeyed"


def uninstall(pi: Machine) -> str:
    said = pi.run(f"{_INSTALL} --uninstall")
    wait_until(pi, "systemctl -q is-active getty@tty1")
    pi.run(f"[ -s {JOURNAL} ] && ! pgrep -u duelstation")
    return said


_STEPS = [
    *(install, power_cut, console, watchdog, permissions, commands, newer_data, upgrades),
    *(usb_stick, speaker, late_screen, hotspot, video_device, large_screen),
    *(read_only_card, restart_and_shut_down, uninstall),
]

if __name__ == "__main__":
    root, output, *chosen = sys.argv[1:]
    machine = Machine(Path(root), Path(output))
    try:
        machine.power_on()
        for step in _STEPS:
            if not chosen or step.__name__ in ("install", "power_cut", *chosen):
                print(f"== {step.__name__}: {step(machine)}", flush=True)
    finally:
        machine.cut_power()
    print("== All passed")
