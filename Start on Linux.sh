#!/usr/bin/env bash
# Starts Duelstation on Linux. Double-click this file, or right-click it and choose Run as a Program.
start=$(dirname "$0")/launchers/start.sh

run() {
    [[ -r $start ]] && exec bash "$start" "$@"
    echo "Duelstation's other files cannot be found. Unpack the whole ZIP, and start from its folder."
    [[ -t 0 ]] && read -rp "Press Enter to close."
    exit 1
}

# With a terminal, options or no desktop, it was not a file manager that started this.
if [[ -t 0 || $# -gt 0 || -z $DISPLAY$WAYLAND_DISPLAY ]]; then
    run "$@"
fi

for terminal in "gnome-terminal --" "ptyxis --" "kgx --" "konsole -e" "xfce4-terminal -x" \
    "mate-terminal -x" xdg-terminal-exec "x-terminal-emulator -e" "xterm -e"; do
    read -ra words <<<"$terminal"
    if command -v "${words[0]}" >/dev/null; then
        exec "${words[@]}" bash "$(realpath "$0")"
    fi
done

# This desktop has no terminal, so a notice shows the start, and a text file any failure.
notify-send Duelstation "Starting. The first time, it fetches 150 MB." 2>/dev/null
said=$(mktemp --tmpdir Duelstation-XXXX.txt)
if (run) >"$said" 2>&1; then
    rm "$said"
else
    cat "$said" >&2
    xdg-open "$said" || xmessage -file "$said"
    exit 1
fi
