#!/bin/sh
# Redraws the guide's pictures. OpenSCAD needs a display: without one, run this under xvfb-run.
set -eu
cd "$(dirname "$0")"

picture() {
    openscad --quiet --colorscheme Tomorrow --imgsize 640,560 -D "part=\"$2\"" --camera "$3" \
        -o "images/$1.png" "$1.scad"
}

picture button-box exploded 0,-18,42,48,0,28,550
picture camera-stand assembled 0,8,42,68,0,28,340
