#!/usr/bin/env bash
# Runs the real installer as an organiser would: installer.sh ROOT
set -euo pipefail
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"

copy_project /home/organiser/duelstation
inside chown -R organiser: /home/organiser
inside runuser -u organiser -- env -C /home/organiser HOME=/home/organiser \
    bash duelstation/deploy/trials/installer-steps.sh
