#!/usr/bin/env bash
# Runs as the service stops. If the station gave up, shows why on its screen before the next try.
[[ ${SERVICE_RESULT:-} == exit-code ]] || exit 0

journalctl --sync
reason=$(journalctl --quiet --output=cat --lines=1 "_SYSTEMD_INVOCATION_ID=$INVOCATION_ID" \
    SYSLOG_IDENTIFIER=duelstation | tr -d '[:cntrl:]' | fold --spaces --width=70)
{
    printf '\e[13]\e[H\e[2J\n' # wake the console and clear it
    printf '%s\n\n' $'\e[1mDuelstation cannot run.\e[0m' "$reason" "It will try again by itself."
    echo "To log in, press Ctrl+Alt+F2. For the log: sudo journalctl -u duelstation"
} >/dev/tty1
sleep 10
touch /run/duelstation.failed
