#!/usr/bin/env bash
# Installs, upgrades or removes Duelstation on Raspberry Pi OS. See docs/building.md.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
programs=/opt/duelstation
current=$programs/current
data=/var/lib/duelstation
boot_config=/boot/firmware/config.txt
# Beside the data, so that a copy can be swapped back in one step.
work=$data.installing
units=(duelstation.service duelstation-card.service duelstation-choices.socket)
# Each of these files in deploy/, and its place.
declare -A system_files=(
    [command.sh]=/usr/local/bin/duelstation
    [duelstation.service]=/etc/systemd/system/duelstation.service
    [duelstation-card.service]=/etc/systemd/system/duelstation-card.service
    [duelstation-choices.socket]=/etc/systemd/system/duelstation-choices.socket
    [duelstation-choices@.service]=/etc/systemd/system/duelstation-choices@.service
    [from_card.py]=/usr/local/lib/duelstation/from_card.py
    [journald.conf]=/etc/systemd/journald.conf.d/60-duelstation.conf
    [polkit.rules]=/etc/polkit-1/rules.d/60-duelstation.rules
    [udev.rules]=/etc/udev/rules.d/60-duelstation.rules
)

usage() {
    cat <<END
Usage: sudo bash deploy/install.sh [OPTION...]

With no option, installs or upgrades the station. Stored games are kept.

  --hotspot --country CODE   also start a Wi-Fi hotspot; CODE is GB, US, DE...
      --name NAME            its name (at first, Duelstation)
      --password PASSWORD    its password (at first, a random one)
  --router                   or show a router's Wi-Fi code, given its --name and --password
  --power-key                also make a button from GPIO 3 to ground shut the Pi down
  --speaker jack|auto        use a Pi 4's 3.5 mm jack; or a USB speaker, or else the screen
  --no-hotspot               only remove the hotspot, or the router's code
  --uninstall                remove the station and the hotspot, and keep the games
END
}

# Starting the station ends a login on its screen, and the installer must still finish.
say() { printf '%s\n' "$*" || true; }

fail() {
    say "$*" >&2
    exit 1
}

choose() { python3 -BEs "$here/choices.py" "$@"; }

read_options() {
    action=install hotspot=false power_key=false speaker='' hotspot_options=()
    local count=$# router=false
    while (($#)); do
        case $1 in
        -h | --help) usage && exit ;;
        --uninstall | --no-hotspot)
            ((count == 1)) || fail "$1 goes with no other option."
            action=${1#--}
            ;;
        --hotspot) hotspot=true ;;
        --router) router=true ;;
        --power-key) power_key=true ;;
        --speaker)
            [[ ${2:-} =~ ^(jack|auto)$ ]] || fail "--speaker must be followed by jack or auto."
            speaker=$2
            shift
            ;;
        --country=* | --name=* | --password=*) hotspot_options+=("$1") ;;
        --country | --name | --password)
            (($# > 1)) || fail "$1 needs a value."
            hotspot_options+=("$1=$2")
            shift
            ;;
        *) fail "$1 is not an option of the installer (see --help)." ;;
        esac
        shift
    done
    if $router; then
        ! $hotspot || fail "--router takes the place of --hotspot, so give only one."
        hotspot=true
        hotspot_options+=(--router)
    fi
    $hotspot || ((${#hotspot_options[@]} == 0)) || fail "${hotspot_options[0]%%=*} needs --hotspot."
}

# The status tells from_card.py that the card must be written again.
wrong_system() {
    say "Duelstation needs 64-bit Raspberry Pi OS Lite (Trixie), and $1; nothing was changed." >&2
    exit 78
}

check_system() {
    [[ -e /etc/rpi-issue ]] || wrong_system "this is not Raspberry Pi OS"
    grep -qx VERSION_CODENAME=trixie /etc/os-release || wrong_system "this is another release"
    [[ $(getconf LONG_BIT) == 64 ]] || wrong_system "this system is 32-bit"
    if [[ -e /etc/systemd/system/display-manager.service &&
        $(systemctl get-default) == graphical.target ]]; then
        wrong_system "this one starts a desktop, which would hold the screen"
    fi
}

check_request() {
    [[ -f $here/../pyproject.toml && -d $here/../duelstation ]] ||
        fail "The installer needs the whole Duelstation folder around it."
    if $hotspot; then choose check "${hotspot_options[@]}"; fi
    if $power_key; then [[ -f $boot_config ]] || fail "--power-key needs $boot_config."; fi
    [[ $speaker != jack || -e /proc/asound/Headphones ]] || fail "This Pi has no 3.5 mm jack."
}

become_the_only_installer() {
    ((EUID == 0)) || fail "Run the installer with sudo."
    exec 9>/run/duelstation-install.lock
    flock --nonblock 9 || fail "The installer is already running."
    umask 022
}

# False in a chroot, where services can be enabled but not started.
is_booted() { [[ -d /run/systemd/system ]]; }

# Asks apt only for what is missing, so that an upgrade usually needs no internet.
install_packages() {
    local package missing=() apt=(apt-get -o DPkg::Lock::Timeout=300 --quiet --yes)
    while read -r package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done < <(grep '^[a-z]' "$here/packages.txt")
    ((${#missing[@]})) || return 0
    say "Fetching ${#missing[@]} packages and what they need."
    export DEBIAN_FRONTEND=noninteractive
    dpkg --configure --pending || true # finishes an install that a power cut broke off
    { "${apt[@]}" update && "${apt[@]}" install --fix-broken --no-install-recommends "${missing[@]}"; } ||
        cannot_fetch
}

# The status tells from_card.py to wait and try again.
cannot_fetch() {
    say "apt could not install the packages; check the internet connection, the date and the" \
        "free space." >&2
    exit 75
}

make_user() {
    systemd-sysusers - <"$here/sysusers.conf" 2>/dev/null ||
        fail "The user duelstation could not be made."
    install -d -m 750 -o duelstation -g duelstation "$data"
    # Mends files that were copied in as root.
    find "$data" ! -user duelstation -exec chown --no-dereference duelstation: {} +
}

# Each release has a folder of its own, so the running station is not disturbed by the next.
build_release() {
    say "Building the station."
    # pip builds in the source folder, so it gets a copy and leaves the organiser's alone.
    mkdir "$work/source" "$release/deploy"
    cp -r "$here"/../{pyproject.toml,README.md,duelstation} "$work/source"
    find "$here" -maxdepth 1 -type f -exec install -m 644 -t "$release/deploy" {} +
    python3 -m venv --system-site-packages --without-pip "$release/venv"
    "$release/venv/bin/python" -I -m pip --isolated install --quiet --no-index --no-deps \
        --no-build-isolation --no-cache-dir --root-user-action=ignore "$work/source" ||
        fail "The station could not be built, so nothing was switched over."
    chmod -R u=rwX,go=rX "$release"
}

rehearse_release() {
    say "Trying it on a copy of the stored games."
    local copy=$work/data reason
    install -d -o duelstation "$copy"
    # A file may come or go under the copy, because the station is running.
    find "$data" -maxdepth 1 -type f -exec cp -p -t "$copy" {} + 2>/dev/null || true
    reason=$(cd "$copy" && HOME=$copy timeout 300 unshare --net \
        setpriv --reuid=duelstation --regid=duelstation --clear-groups \
        "$release/venv/bin/python" -I "$release/deploy/rehearse.py" "$copy" "$data" 2>&1) ||
        fail "This version failed its trial run, so nothing was switched over: ${reason##*$'\n'}"
}

switch_to() {
    local name mode unit
    for name in "${!system_files[@]}"; do
        [[ -f $1/deploy/$name ]] || continue
        [[ $name == *.sh ]] && mode=755 || mode=644
        install -D -m $mode "$1/deploy/$name" "${system_files[$name]}.new"
    done
    ln -sfn "$1" "$current.new"
    sync # so that a power cut finds either release whole
    for name in "${system_files[@]}" "$current"; do
        [[ ! -e $name.new ]] || mv -T "$name.new" "$name"
    done
    for unit in "${units[@]}"; do
        [[ ! -f $1/deploy/$unit ]] || systemctl --quiet enable "$unit"
    done
    sync
    if is_booted; then systemctl daemon-reload; fi
}

# True if the station came up and was still the same process a little later.
start_station() {
    local first
    systemctl --quiet restart duelstation.service 2>/dev/null || return 1
    first=$(systemctl show --value --property=MainPID duelstation.service)
    sleep 5
    systemctl --quiet is-active duelstation.service &&
        [[ $(systemctl show --value --property=MainPID duelstation.service) == "$first" ]]
}

last_words() { journalctl --quiet --boot --output=cat --lines=1 SYSLOG_IDENTIFIER=duelstation; }

replace_station() {
    local reason
    chmod 700 "$work" # root trusts the mark below, so the station must not reach it
    # The new version may convert the data as it starts, and the old one could not read that.
    systemctl stop duelstation.service
    if ! { cp -a "$data" "$work/before" && sync; }; then
        systemctl start duelstation.service
        fail "There is no room to copy the stored games, so nothing was switched over."
    fi
    # While this mark is there, the copy is whole and the upgrade is unproven.
    ln -sfT "$(realpath "$current")" "$work/before/.release"
    switch_to "$release"
    if start_station; then
        rm "$work/before/.release"
        sync
        return
    fi
    reason=$(last_words)
    go_back
    systemctl start duelstation.service || true # it goes on trying
    fail "This version did not start, so the old one is back: $reason"
}

# The swap takes the mark with it, so this may be run again after a power cut at any point.
go_back() {
    systemctl stop duelstation.service
    switch_to "$(readlink "$work/before/.release")"
    mv --exchange -T "$work/before" "$data" || true # not if $data is a disk of its own
    rm -f {"$data","$work/before"}/.release
    sync
}

# Keeps only the release in use, whether the installer got to the end or not.
tidy() {
    local folder
    rm -rf "$work"
    for folder in "$programs"/release-*; do
        [[ $folder -ef $current ]] || rm -rf "$folder"
    done
}

install_station() {
    local problem=''
    # The last upgrade was cut off. Only from_card.py knows that nothing has been played since.
    if [[ -n ${FROM_CARD:-} && -L $work/before/.release ]]; then go_back; fi
    rm -f "$data/.release"
    install_packages
    make_user
    rm -rf "$work"
    mkdir -p "$work" "$programs"
    release=$(mktemp --directory "$programs/release-XXXXXX")
    trap tidy EXIT
    build_release
    rehearse_release
    say "Switching over."
    trap '' HUP INT PIPE TERM # stopping half way would leave no station running
    if [[ -n $speaker ]]; then choose "$speaker"; fi
    if ! is_booted; then
        switch_to "$release"
    elif [[ -e $current ]]; then
        replace_station
    else
        switch_to "$release"
        udevadm control --reload && udevadm trigger --subsystem-match=gpio
        systemctl restart systemd-journald.service && journalctl --flush
        start_station || problem=$(last_words)" (it tries again by itself)"
    fi
    if $power_key; then choose power-key && say "The power key works after the next restart."; fi
    say "Duelstation is installed, and starts with the Pi. Its games are in $data."
    [[ -z $problem ]] || say "It is not running yet: $problem" >&2
    if $hotspot; then
        choose wifi "${hotspot_options[@]}"
    else
        choose upgrade
    fi
    [[ -z $problem ]]
}

uninstall_station() {
    trap '' HUP PIPE
    local unit
    for unit in "${units[@]}"; do
        [[ -e ${system_files[$unit]} ]] || continue
        if is_booted; then systemctl stop "$unit"; fi
        systemctl --quiet disable "$unit"
    done
    rm -f "${system_files[@]}"
    if [[ -f $boot_config ]]; then choose no-power-key; fi
    if is_booted; then
        systemctl daemon-reload
        systemctl --no-block start getty@tty1.service
    fi
    choose no-wifi
    rm -rf "$programs" /etc/duelstation /usr/local/lib/duelstation
    say "Duelstation is removed."
    [[ ! -d $data ]] || say "Its games are kept in $data, where a new install will find them."
}

main() {
    read_options "$@"
    check_system
    become_the_only_installer
    case $action in
    install)
        check_request
        install_station
        ;;
    uninstall) uninstall_station ;;
    no-hotspot) choose no-wifi && say "The hotspot is removed." ;;
    esac
}

main "$@"
