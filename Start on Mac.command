#!/bin/bash
# Double-click this file to start Duelstation on a Mac.
start=$(dirname "$0")/launchers/start.sh
[[ -r $start ]] && exec bash "$start" "$@"

echo "Duelstation's other files cannot be found. Unpack the whole ZIP, and start from its folder."
echo "If you have, let Terminal use that folder: System Settings > Privacy & Security > Files."
read -rp "Press Enter to close."
exit 1
