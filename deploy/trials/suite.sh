#!/usr/bin/env bash
# Runs the tests on Debian's own libraries, after installer.sh: suite.sh ROOT [PYTEST OPTION...]
set -euo pipefail
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"

add_packages python3-pytest
add_wheels /srv/gpiozero gpiozero==2.0.1 # as on the Pi; Debian's own is 1.6
copy_project /srv/duelstation
# shellcheck disable=SC2016
inside --net bash -ec '
    ip link set lo up
    cd /srv/duelstation
    chown -R organiser: .
    dpkg-query --show python3 python3-opencv python3-numpy python3-pygame python3-aiohttp
    runuser -u organiser -- env HOME=/home/organiser PYTHONPATH=/srv/gpiozero:/srv/duelstation \
        python3 -m pytest "$@"' suite "${@:2}"
