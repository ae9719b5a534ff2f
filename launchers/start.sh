#!/usr/bin/env bash
# Runs this folder's station on a Mac or Linux, first fetching uv, Python and the libraries.
# "Start on Windows.bat" takes the same steps. A Mac's bash is 3.2.

UV_VERSION=0.14.0
NEEDED_MB=700
# Not in the download, which may be read-only or synced, nor in a cache, which may be emptied.
tools=${XDG_DATA_HOME:-$HOME/.local/share}/duelstation-tools
python=$tools/libraries/bin/python
ready_for=$tools/libraries/pyproject.toml # a copy, made once all that it lists is there
turn=$tools/setting-up                    # the number of the process that is setting up

unset PYTHONHOME PYTHONPATH
export PYTHONPYCACHEPREFIX=$tools/compiled
export PYGAME_HIDE_SUPPORT_PROMPT=1
export UV_CACHE_DIR=$tools/downloads
export UV_PYTHON_INSTALL_DIR=$tools/python
export UV_SYSTEM_CERTS=1 # a school's or a firm's network may have its own

fail() {
    grep -qsx $$ "$turn" && rm "$turn" # this window may stay open through the next try
    echo >&2
    printf '%s\n' "$@" | fold -s >&2
    [[ -t 0 ]] && read -rp $'\nPress Enter to close.'
    exit 1
}

check_room() {
    local free_mb
    free_mb=$(df -Pk "$tools" | awk 'NR == 2 { print int($4 / 1024) }')
    if ((free_mb < $1)); then
        fail "The disk is too full. Setting up needs $NEEDED_MB MB, and $free_mb MB is free." \
            "Delete something, and start again."
    fi
}

not_fetched() {
    check_room 100
    fail "$1 could not be fetched. Setting up needs the internet, this once." \
        "Connect, or try another network, and start again."
}

check_computer() {
    case $(uname -sm) in
    "Darwin arm64") platform=aarch64-apple-darwin ;;
    "Darwin x86_64") platform=x86_64-apple-darwin ;;
    "Linux x86_64" | "Linux aarch64") platform=$(uname -m)-unknown-linux-gnu ;;
    *) fail "Duelstation needs a 64-bit computer, and this one is $(uname -sm)." ;;
    esac
    if [[ $platform == *darwin ]] && (($(sw_vers -productVersion | cut -d. -f1) < 12)); then
        fail "Duelstation needs macOS 12 or later."
    fi
}

# A second double-click must not clear away what the first is fetching.
take_turn() {
    local other
    other=$(grep -svx $$ "$turn")
    if [[ $other ]] && ps -ww -o args= -p "$other" 2>&1 | grep -q launchers/start.sh; then
        fail "Duelstation is already setting up, in another window."
    fi
    echo $$ >"$turn"
}

download() {
    if command -v curl >/dev/null; then
        curl --fail --location --progress-bar --connect-timeout 20 --speed-time 60 "$1"
    else
        wget --no-verbose --tries=2 --timeout=30 --output-document=- "$1"
    fi
}

find_uv() {
    for uv in "$tools/uv" "$(command -v uv)"; do
        "$uv" --version >/dev/null 2>&1 && return
    done
    uv=$tools/uv
    local releases=${UV_INSTALLER_GITHUB_BASE_URL:-https://github.com}/astral-sh/uv/releases
    download "$releases/download/$UV_VERSION/uv-$platform.tar.gz" >"$uv.tar.gz" &&
        tar -xzf "$uv.tar.gz" -C "$tools" --strip-components=1 &&
        rm "$uv.tar.gz"
}

make_python() {
    rm -rf "$tools/libraries"
    local venv=("$uv" venv --no-project "$tools/libraries" --python-preference)
    # pygame has no wheel for a Python after 3.13.
    if [[ $platform == *darwin ]]; then
        # uv would call a stub in /usr/bin, which asks to install Apple's developer tools.
        PATH=/bin "${venv[@]}" only-managed --python 3.13
    else # where uv's Python is out of reach, the system's will do
        "${venv[@]}" only-managed --python 3.13 || "${venv[@]}" only-system --python ">=3.11"
    fi
}

install_libraries() {
    "$uv" pip install --config-file launchers/uv.toml --python "$python" -r pyproject.toml "$@"
}

set_up() {
    check_computer
    mkdir -p "$tools" || fail "Nothing can be saved in $tools. The disk may be full or read-only."
    take_turn
    local has_python=
    if [[ -f $ready_for ]] && "$python" -c "" 2>/dev/null; then
        has_python=yes
        echo "This is another version of Duelstation, which may need to fetch a library."
    else
        check_room $((NEEDED_MB - $(du -sm "$tools" | cut -f1)))
        echo "Setting up Duelstation. This fetches about 150 MB, and takes a few minutes."
        echo "Later starts need no internet. It all goes in $tools."
    fi
    printf '\nStep 1 of 4: uv, the tool that fetches the rest.\n'
    find_uv || not_fetched "The tool uv"
    printf '\nStep 2 of 4: Python.\n'
    [[ $has_python ]] || make_python || not_fetched Python
    printf '\nStep 3 of 4: the libraries.\n'
    # Another version may have fetched them all, and there may be no network now.
    install_libraries --offline 2>/dev/null || install_libraries || not_fetched "The libraries"
    printf '\nStep 4 of 4: checking that they run.\n'
    "$python" -c "import duelstation.station" ||
        fail "Duelstation does not run on this computer. The last line above says what it lacks."
    cp -f pyproject.toml "$ready_for"
    rm -rf "$UV_CACHE_DIR" "$turn"
    echo
}

cd "$(dirname "$0")/.." || exit
if ! cmp -s pyproject.toml "$ready_for" || ! "$python" -c "" 2>/dev/null; then
    set_up
fi
echo "Duelstation is starting. Leave this window open while you play."
"$python" -m duelstation "$@"
case $? in
0 | 130) ;;
1 | 2) fail "Duelstation cannot go on. The last line above says why." ;;
*) fail "Duelstation has crashed. Start it again: every saved game is still there." \
    "If it keeps crashing, send a picture of this window with your question." ;;
esac
