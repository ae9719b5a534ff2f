#!/bin/sh
# Remakes the files to print, and the guide's pictures.
# OpenSCAD needs a display for those: without one, run this under xvfb-run.
set -eu
cd "$(dirname "$0")"

python3 prints.py

picture() {
    name=$1 design=$2 view=$3
    shift 3
    openscad --quiet --colorscheme Tomorrow --imgsize 640,560 --camera "$view" "$@" \
        -o "images/$name.png" "$design.scad"
}

picture button-box button-box 0,-18,42,48,0,28,550 -D 'part="exploded"'
picture camera-stand camera-stand 0,0,64,82,0,38,430 -D 'part="assembled"'
picture pi-camera-stand camera-stand 0,0,46,86,0,24,350 -D 'part="assembled"' -D 'fitted="pi_camera"'
