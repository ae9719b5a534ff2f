"""Asks about the station that is installed in the machine."""

import shlex

from machine import Machine

SOURCE = "/home/organiser/duelstation"
DATA = "/var/lib/duelstation"
JOURNAL = f"{DATA}/journal.sqlite3"
LOG = f"{DATA}/station.log"
_PYTHON = "/opt/duelstation/current/venv/bin/python -I"
_AS_STATION = "systemd-run --quiet --wait --pipe --uid=duelstation -p NoNewPrivileges=yes"


def service(pi: Machine, key: str) -> str:
    return pi.run(f"systemctl show --value -p {key} duelstation")


def wait_until(pi: Machine, test: str) -> None:
    pi.run(f"timeout 300 bash -c {shlex.quote(f'until {test}; do sleep 1; done')}")


def wait_for_station(pi: Machine) -> None:
    wait_until(pi, "systemctl -q is-active duelstation")


def sql(pi: Machine, query: str) -> str:
    return pi.run(f"runuser -u duelstation -- python3 -m sqlite3 {JOURNAL} {shlex.quote(query)}")


def as_station(code: str) -> str:
    return f"{_AS_STATION} {_PYTHON} -c {shlex.quote(code)}"


def restart_station(pi: Machine) -> None:
    """Leaves the main menu's cursor on its first row, since a duel is always waiting."""
    pi.run("systemctl restart duelstation")
