#!/usr/bin/env bash
# Runs the installed program with the Pi's settings, for the service and the command alike.
export DUELSTATION_DATA=/var/lib/duelstation
export GPIOZERO_PIN_FACTORY=lgpio # named, so that a fault shows in place of a silent fallback

# The service brings its console to the front, or its keys would be typed into another too. It
# leaves alone someone who has logged in to see why it keeps failing.
if [[ -n ${NOTIFY_SOCKET:-} && -z $(find /run/duelstation.failed -newermt -10sec 2>/dev/null) ]]; then
    printf '\e[12;1]' >&0
fi

# The real path, so that an upgrade cannot swap modules under a running command.
exec "$(realpath /opt/duelstation/current)/venv/bin/duelstation" "$@"
