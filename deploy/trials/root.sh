# shellcheck shell=bash
# Shared by the trials, whose first argument is a root from make-root.sh.

project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
root=$(realpath "${1:?Give the folder that make-root.sh made.}")
if [[ ! -e $root/etc/duelstation-trial-root ]]; then
    echo "$root was not made by make-root.sh." >&2
    exit 1
fi

# Runs a command in the root. Its mounts and processes end with it, and it sees none of this
# machine's devices or services. `inside --net ...` takes the network away too. In an arm64 root,
# QEMU_CPU allows only the instructions that a Pi 4 has.
inside() {
    local private=(--mount --pid --ipc --uts --fork --kill-child)
    if [[ $1 == --net ]]; then private+=("$1") && shift; fi
    # shellcheck disable=SC2016
    unshare "${private[@]}" sh -ec '
        mount --bind "$0" "$0"
        mount -t proc proc "$0/proc"
        mount -t tmpfs -o mode=755 tmpfs "$0/run"
        mount -t tmpfs tmpfs "$0/dev/shm"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$0/dev/pts"
        exec chroot "$0" env -i HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
            QEMU_CPU=cortex-a72 PATH=/usr/local/bin:/usr/sbin:/usr/bin "$@"' "$root" "$@"
}

add_packages() {
    inside apt-get --quiet=2 update
    inside apt-get --quiet=2 --no-install-recommends install "$@" >/dev/null
}

# Puts what only Raspberry Pi OS packages into a folder in the root, with this machine's pip.
add_wheels() {
    python3 -m pip install --quiet --quiet --upgrade --no-deps --target "$root$1" \
        --python-version 3.13 --only-binary :all: "${@:2}"
}

# Copies the checkout as it stands, less what git ignores, to a folder in the root.
copy_project() {
    rm -rf "${root:?}$1"
    mkdir -p "$root$1"
    git -C "$project" ls-files -z --cached --others --exclude-standard |
        tar -C "$project" --null --ignore-failed-read -T - -c | tar -C "$root$1" -x
}
