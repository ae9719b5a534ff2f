#!/usr/bin/env bash
# What installer.sh does inside the root, as the organiser and in their home folder.
set -euo pipefail
[[ -e /etc/duelstation-trial-root ]] || { echo "Run installer.sh instead." >&2 && exit 1; }
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR

data=/var/lib/duelstation
installer() { sudo bash duelstation/deploy/install.sh "$@"; }
step() { printf '\n== %s\n' "$*"; }
system() { sudo find /boot /etc /opt /usr/local /var/lib -printf '%p %s %T@\n' | sort | sha256sum; }
games() { sudo find $data -type f -exec sha256sum {} + | sort; }
refuses() { # refuses WORDS [OPTION...]
    local said
    if said=$(installer "${@:2}" 2>&1); then return 1; fi
    echo "${said##*$'\n'}"
    [[ $said == *"$1"* ]]
}

installer --uninstall >/dev/null
sudo rm -rf $data ./*.csv ./*.zip ./*.avi copies

step "Unsupported systems and bad options change nothing"
sudo mv /etc/rpi-issue /etc/rpi-issue.away
before=$(system)
refuses "not Raspberry Pi OS"
[[ $(system) == "$before" ]]
sudo mv /etc/rpi-issue.away /etc/rpi-issue
sudo sed -i --follow-symlinks s/=trixie/=bookworm/ /etc/os-release
before=$(system)
refuses "another release"
[[ $(system) == "$before" ]]
sudo sed -i --follow-symlinks s/=bookworm/=trixie/ /etc/os-release
before=$(system)
refuses "two-letter code" --hotspot
refuses "8 to 63" --hotspot --country GB --password short
refuses "no wlan0" --hotspot --country GB
[[ $(system) == "$before" ]]

step "Install, over games that were copied in as root"
sudo mkdir $data
# shellcheck disable=SC2024  # the file is the organiser's own
sudo python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())' \
    $data/journal.sqlite3 <duelstation/tests/released/journal-1.sql
installer --power-key
[[ $(systemctl is-enabled duelstation) == enabled ]]
[[ -z $(find duelstation ! -user organiser) ]]
sudo systemd-analyze verify --recursive-errors=no /etc/systemd/system/duelstation.service
udevadm verify --no-summary /etc/udev/rules.d/60-duelstation.rules
duelstation score As Ks Qs Js Jk | grep "Royal Flush"

step "The command uses the station's data and the organiser's own files"
printf 'name\nCalamity Jo\nDoc Tallow\n' >"my players.csv"
chmod 600 "my players.csv"
sudo duelstation roster import "my players.csv"
duelstation roster list | grep "Doc Tallow"
python3 -c 'import cv2, numpy; cv2.VideoWriter("lane.avi", cv2.VideoWriter.fourcc(*"MJPG"), 5,
    (640, 480)).write(numpy.zeros((480, 640, 3), "uint8"))'
sudo duelstation watch ~/lane.avi | grep "no lock"
sudo duelstation export --out ~/games.csv
[[ $(stat -c %U:%G games.csv "my players.csv" | sort -u) == organiser:organiser ]]
report=$(sudo duelstation doctor --json || true)
grep '"check": "model", "ok": true' <<<"$report"
grep '"check": "storage", "ok": true' <<<"$report"
sudo duelstation doctor --json --report ~/report.zip >/dev/null || true
[[ $(stat -c %U report.zip) == organiser ]]
python3 -m zipfile --list report.zip | grep timings.json
sudo duelstation backup copies
sudo duelstation roster remove --all
sudo duelstation restore copies
duelstation roster list | grep "Doc Tallow"
[[ -z $(find copies ! -user organiser) ]]
[[ -n $(games) && -z $(sudo find $data ! -user duelstation) ]]
stored=$(games)

step "Install again"
installer --power-key
[[ $(games) == "$stored" && $(grep -c gpio-shutdown /boot/firmware/config.txt) == 1 ]]

step "Upgrade"
sed -i 's/^version = .*/version = "99.0"/' duelstation/pyproject.toml
installer
[[ $(duelstation --version) == "duelstation 99.0" && $(games) == "$stored" ]]

step "A broken upgrade leaves the old station"
sed -i 's/^version = .*/version = "100.0"/' duelstation/pyproject.toml
echo "import a_missing_library" >duelstation/duelstation/_broken.py
refuses a_missing_library
rm duelstation/duelstation/_broken.py
[[ $(duelstation --version) == "duelstation 99.0" && $(games) == "$stored" ]]
[[ $(find /opt/duelstation -maxdepth 1 -name 'release-*' | wc -l) == 1 ]]

step "Uninstall"
installer --uninstall | grep "kept in $data"
[[ $(games) == "$stored" ]]
[[ -z $(sudo find /etc /opt /usr/local -iname '*duelstation*' ! -name '*-trial-root') ]]
[[ $(grep -c gpio-shutdown /boot/firmware/config.txt) == 0 ]]

step "A new install finds the old data"
installer
duelstation roster list | grep "Doc Tallow"
step "All passed"
