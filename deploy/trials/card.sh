#!/usr/bin/env bash
# Installs and upgrades by copying files, as the README says to: card.sh ROOT OUTPUT
# It boots a copy of the root in qemu, with cloud-init and a FAT partition, and takes the last commit
# as the download. It needs qemu-system-x86, dosfstools, mtools and busybox. A root straight from
# make-root.sh fetches every package; after installer.sh it fetches a few, which is much quicker.
set -euo pipefail
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"
mkdir -p "${2:?Give a folder for the screenshots.}"
output=$(realpath "$2")

add_packages linux-image-amd64 initramfs-tools e2fsprogs busybox dosfstools
trap 'rm -rf "$output"/{root,*.img}' EXIT
cp -a "$root" "$output/root"
root=$output/root
add_packages cloud-init netplan.io
copy_project /srv/trial
inside bash -e <<'END'
bash /srv/trial/deploy/install.sh --uninstall >/dev/null
if [[ -x /usr/bin/espeak-ng ]]; then apt-get --quiet=2 purge espeak-ng 'fonts-noto-*' >/dev/null; fi
apt-get clean
echo update_initramfs=no >/etc/initramfs-tools/update-initramfs.conf # qemu brings its own
install /srv/trial/deploy/trials/machine.py /usr/local/sbin/trial-shell.py
# A power cut must find dpkg as careful as it is on a Pi.
rm -rf /srv/trial /home/organiser/* /var/lib/duelstation /etc/dpkg/dpkg.cfg.d/trials /usr/sbin/policy-rc.d
printf '%s\n' '/dev/vda / ext4 defaults 0 1' '/dev/vdb /boot/firmware vfat defaults 0 2' >/etc/fstab
cat >/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg <<CFG
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware"}}
CFG
printf '%s\n' '[Service]' 'ExecStart=/usr/bin/python3 /usr/local/sbin/trial-shell.py' \
    '[Install]' 'WantedBy=multi-user.target' >/etc/systemd/system/trial-shell.service
systemctl --quiet enable trial-shell
END

# The machine can reach the mirror, at this address, and nothing else.
mirror=$(sed -n '1s|deb http://\([^/]*\).*|\1|p' "$root/etc/apt/sources.list")
echo "10.0.2.100 ${mirror:?The trial needs an http mirror.}" >>"$root/etc/hosts"
mke2fs -q -F -t ext4 -d "$root" "$output/card.img" 6G
rm -f "$output/boot.img"
mkfs.vfat -F 32 -n bootfs -C "$output/boot.img" $((512 * 1024)) >/dev/null 2>&1
git -C "$project" archive --prefix=duelstation-main/ --output="$output/download.zip" HEAD
python3 -B "$project/deploy/trials/card-steps.py" "$root" "$output" "$mirror"
