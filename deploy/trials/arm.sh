#!/usr/bin/env bash
# Runs the installer, the self-test and a duel with only a Pi 4's instructions: arm.sh ROOT [PHOTOS]
# ROOT is from `ARCH=arm64 make-root.sh`. PHOTOS is a folder of photographs and their labels.tsv,
# as docs/developers.md describes; without it the hands are drawn.
set -euo pipefail
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"
source=/home/organiser/duelstation

[[ $(inside uname -m) == aarch64 ]] || { echo "$root is not an arm64 root." >&2 && exit 1; }
copy_project $source
rm -rf "$root/var/lib/duelstation" "$root/srv/photos" "$root/root/report.zip"
if [[ -n ${2:-} ]]; then cp -rL "$2" "$root/srv/photos"; fi
trap 'rm -rf "$root/srv/photos"' EXIT

echo "== The installer"
inside bash $source/deploy/install.sh
add_wheels /srv/gpiozero gpiozero==2.0.1 # as on the Pi; Debian's own is 1.6
inside --net env PYTHONPATH=/srv/gpiozero \
    /opt/duelstation/current/venv/bin/python $source/deploy/trials/arm-steps.py /srv/photos
