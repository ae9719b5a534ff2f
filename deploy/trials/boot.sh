#!/usr/bin/env bash
# Boots the root in qemu and works the service, after installer.sh: boot.sh ROOT OUTPUT [STEP...]
# The screenshots go to the folder OUTPUT. It needs qemu-system-x86 and an x86 root. Each STEP is a
# function in boot-steps.py; install and power_cut always run, because the others need their game.
set -euo pipefail
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"
output=${2:?Give a folder for the screenshots.}

add_packages linux-image-amd64 initramfs-tools e2fsprogs busybox dosfstools exfatprogs
copy_project /home/organiser/duelstation
inside bash -e <<'END'
chown -R organiser: /home/organiser
bash /home/organiser/duelstation/deploy/install.sh --uninstall >/dev/null
rm -rf /var/lib/duelstation /home/organiser/*.csv
echo '/dev/vda / ext4 defaults 0 1' >/etc/fstab
cat >/etc/systemd/system/trial-shell.service <<UNIT
[Service]
ExecStart=/usr/bin/python3 /home/organiser/duelstation/deploy/trials/machine.py
[Install]
WantedBy=multi-user.target
UNIT
systemctl --quiet enable trial-shell
END

mkdir -p "$output"
trap 'rm -f "$output"/*.img' EXIT
mke2fs -q -F -t ext4 -d "$root" "$output/card.img" 6G
python3 -B "$project/deploy/trials/boot-steps.py" "$root" "$output" "${@:3}"
