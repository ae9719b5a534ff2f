#!/usr/bin/env bash
# The `duelstation` command on a Pi. Whatever uses the station's data runs as the station's user,
# so that it leaves nothing there which the service cannot use.
set -euo pipefail

launch=(/bin/bash /opt/duelstation/current/deploy/launch.sh)
as_station=(setpriv --reuid=duelstation --regid=duelstation --init-groups)
data=/var/lib/duelstation

command='' previous='' report='' arguments=()
for word in "$@"; do
    if [[ $previous == --data || $previous == --camera && -e $word ]]; then
        word=$(realpath --canonicalize-missing --no-symlinks -- "$word")
    elif [[ $previous == --report || $word == --report=* ]]; then
        # `doctor` may write only to its working folder, from which the report is handed over.
        report=$(realpath --canonicalize-missing --no-symlinks -- "${word#--report=}")
        [[ $previous == --report ]] || arguments+=(--report)
        word=./${report##*/}
    elif [[ $word == -h || $word == --help || $word == --version ]]; then
        exec "${launch[@]}" "$@"
    elif [[ -z $command && $word != -* && $previous != --camera && $previous != --size ]]; then
        command=$word
    fi
    arguments+=("$word")
    previous=$word
done

case $command in
read | score | replay | simulate) exec "${launch[@]}" "$@" ;;
esac
((EUID == 0)) || exec sudo -- "$0" "$@"
if [[ -n $report && (-e $report || ! -d ${report%/*}/) ]]; then
    echo "$report must be a new file in a folder that exists." >&2
    exit 1
fi

home=$(mktemp --directory)
chown duelstation: "$home"
export HOME=$home XDG_RUNTIME_DIR=$home
umask 022

# Gives the organiser whatever the command wrote to the places that it was told of.
hand_over() {
    local word path
    if [[ -n $report && -f ${report##*/} ]]; then
        cp --update=none -- "./${report##*/}" "$report" || true
        chown --quiet --no-dereference "${SUDO_UID:-0}:${SUDO_GID:-0}" "$report" || true
    fi
    for word in "${arguments[@]}"; do
        path=$(realpath --quiet --canonicalize-existing -- "${word#--*=}") || continue
        [[ $path/ == "$data"/* ]] ||
            find "$path" -maxdepth 2 -path "$data*" -prune -o -user duelstation \
                -exec chown --quiet --no-dereference "${SUDO_UID:-0}:${SUDO_GID:-0}" {} + || true
    done
    rm -rf "$home"
}

if [[ -z $command || $command == doctor ]]; then
    # These must meet the faults that the service would, and lgpio writes to the working folder.
    power=+dac_read_search
    cd "$home"
else
    power=+dac_override # to read and write the organiser's files, as sudo promises
fi
trap hand_over EXIT
"${as_station[@]}" --inh-caps=$power --ambient-caps=$power "${launch[@]}" "${arguments[@]}"
