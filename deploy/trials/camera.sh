#!/usr/bin/env bash
# Drives the Pi camera code through real picamera2 and libcamera's virtual camera, after
# installer.sh: camera.sh ROOT
set -euo pipefail
# shellcheck source=deploy/trials/root.sh
. "$(dirname "$0")/root.sh"

add_packages python3-libcamera/trixie-backports libcamera-ipa/trixie-backports \
    python3-av python3-jsonschema python3-libarchive-c python3-piexif python3-prctl
add_wheels /srv/picamera2 picamera2==0.3.38 simplejpeg videodev2
copy_project /srv/duelstation
inside --net env LIBCAMERA_LOG_LEVELS="*:FATAL" PYTHONPATH=/srv/duelstation:/srv/picamera2 \
    timeout 300 python3 /srv/duelstation/deploy/trials/camera-steps.py
