#!/usr/bin/env bash
# Makes a Debian 13 root that stands in for fresh Raspberry Pi OS Lite: make-root.sh ROOT [MIRROR]
# With ARCH=arm64 it is for a Pi's processor, which qemu-user-static must then stand in for.
set -euo pipefail

root=${1:?Usage: make-root.sh ROOT [MIRROR]}
# shellcheck disable=SC2016  # $(REPO_URI) is apt's own notation
mirror=${2:-${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}}
: "${mirror:?This machine has no Debian mirror; give one as the second argument.}"
if [[ -n $(ls -A "$root" 2>/dev/null) ]]; then
    echo "$root is not empty." >&2
    exit 1
fi

# These packages are in Raspberry Pi OS Lite already.
unshare --mount debootstrap --variant=minbase --arch="${ARCH:-$(dpkg --print-architecture)}" \
    --include=systemd-sysv,udev,dbus,python3,sudo,network-manager,wpasupplicant,iw,iproute2,procps \
    trixie "$root" "$mirror"
printf 'deb %s %s main\n' "$mirror" trixie "$mirror" trixie-backports >"$root/etc/apt/sources.list"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/trials"
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # apt starts no service in here
chmod +x "$root/usr/sbin/policy-rc.d"
touch "$root/etc/duelstation-trial-root"
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"

# All that is stood in for: two empty packages, raspi-config's country setting and two files.
inside bash -e <<'END'
for package in python3-lgpio python3-picamera2; do
    mkdir -p /tmp/$package/DEBIAN
    printf '%s\n' "Package: $package" "Version: 0" "Architecture: all" "Maintainer: none" \
        "Description: an empty stand-in" >/tmp/$package/DEBIAN/control
    dpkg-deb --build /tmp/$package && dpkg --install /tmp/$package.deb
done
printf '#!/bin/sh\n[ "$1 $2" = "nonint do_wifi_country" ] && iw reg set "$3"\n' >/usr/bin/raspi-config
chmod +x /usr/bin/raspi-config
echo "A stand-in for Raspberry Pi OS" >/etc/rpi-issue
mkdir -p /boot/firmware
printf '[pi5]\ndtoverlay=nospi10\n' >/boot/firmware/config.txt

useradd --create-home --shell /bin/bash organiser
chmod 700 /home/organiser
echo 'organiser ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/organiser
echo 'Defaults !fqdn' >>/etc/sudoers.d/organiser
END
