#!/usr/bin/env bash
# Runs the installed program with the Pi's settings, for the service and the command alike.
export DUELSTATION_DATA=/var/lib/duelstation
export GPIOZERO_PIN_FACTORY=lgpio # named, so that a fault shows in place of a silent fallback

# ALSA would take the first card, whichever that is on this boot.
sound_card() {
    local playback port
    cat /etc/duelstation/speaker 2>/dev/null && return
    for playback in /proc/asound/card[0-9]*/pcm*p; do # a webcam's card has no playback
        [[ -e ${playback%/*}/usbid ]] && cat "${playback%/*}/id" && return
    done
    for port in 0 1; do
        [[ -e /proc/asound/vc4hdmi$port ]] &&
            grep -qsx connected /sys/class/drm/card*-HDMI-A-$((port + 1))/status &&
            echo vc4hdmi$port && return
    done
    echo 0
}
ALSA_CARD=$(sound_card)
export ALSA_CARD

# The service brings its console to the front, or its keys would be typed into another too. It
# leaves alone someone who has logged in to see why it keeps failing.
if [[ -n ${NOTIFY_SOCKET:-} && -z $(find /run/duelstation.failed -newermt -10sec 2>/dev/null) ]]; then
    printf '\e[12;1]' >&0
fi

# The real path, so that an upgrade cannot swap modules under a running command.
exec "$(realpath /opt/duelstation/current)/venv/bin/duelstation" "$@"
