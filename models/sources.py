"""Fetches the packages that scenes are made from. Nothing is installed: they are only unpacked."""

import shutil
import subprocess
import tarfile
from pathlib import Path

DEBIAN_FONTS = """
    adf-accanthis adf-baskervald adf-berenis adf-gillius adf-ikarius adf-mekanus adf-oldania
    adf-romande adf-tribun adf-verana arapey averia-serif-gwf b612 bebas-neue cabin cardo
    century-catalogue clear-sans cmu comfortaa comic-neue courier-prime crosextra-caladea
    crosextra-carlito dejavu-core dejavu-extra dosis dustin ebgaramond essays1743 fanwood
    freefont-ttf georgewilliams gfs-bodoni-classic gfs-didot gnutypewriter go
    goudybookletter inter isabella jetbrains-mono junicode karla lato ldco league-spartan
    leckerli-one liberation2 lindenhill linuxlibertine lobster mplus nanum national-park
    noto-core oflb-asana-math oldstandard open-sans opensymbol oxygen paratype play prociono
    quattrocento quicksand reggae roadgeek roboto-slab roboto-unhinted rocknroll
    routed-gothic sawarabi-mincho sil-andika sil-charis stix symbola takao-mincho texgyre
    texgyre-math tuffy uralic urw-base35 vlgothic vollkorn wqy-microhei yanone-kaffeesatz
    yrsa-rasa
"""
# Western, slab and display faces that Debian lacks, from the Fontsource packages on npm.
FONTSOURCE_FONTS = """
    abril-fatface alfa-slab-one almendra antonio arvo besley bevan bitter chelsea-market
    cinzel-decorative ewert holtwood-one-sc im-fell-english-sc medievalsharp oswald
    patua-one pirata-one playfair-display rye sancreek smokum sonsie-one special-elite
    stint-ultra-condensed ultra unifrakturcook wellfleet zilla-slab
"""
PHOTOGRAPHS = """
    opencv-doc mate-backgrounds plasma-workspace-wallpapers lomiri-wallpapers-16.04
    lomiri-wallpapers-20.04 ukui-wallpapers
"""
THINGS = "tuxpaint-stamps-default"  # cut-out photographs of everyday objects
CARD_SHEETS = "aisleriot gnome-cards-data kdegames-card-data-kf5"
# Each program that is run, and the Debian package that has it.
_PROGRAMS = {"apt-get": "apt", "dpkg": "dpkg", "npm": "npm", "rsvg-convert": "librsvg2-bin"}


def fetch(folder: Path) -> None:
    """Unpack every package into `folder`/KIND/NAME, skipping those already there."""
    missing = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    if missing:
        raise SystemExit(f"Training needs Debian 12 and `apt-get install {' '.join(missing)}`.")
    apt = _apt_with_own_lists(folder / "apt")
    for name in DEBIAN_FONTS.split():
        _unpack_debian(apt, f"fonts-{name}", folder / "fonts" / name)
    for name in FONTSOURCE_FONTS.split():
        _unpack_npm(f"@fontsource/{name}", folder / "fonts" / name)
    for name in PHOTOGRAPHS.split():
        _unpack_debian(apt, name, folder / "photographs" / name)
    _unpack_debian(apt, THINGS, folder / "things")
    for name in CARD_SHEETS.split():
        _unpack_debian(apt, name, folder / "cards" / name)


def _apt_with_own_lists(folder: Path) -> list[str]:
    """A fresh machine has no package lists, and updating the system's own would need root."""
    (folder / "partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}"]
    _run([*apt, "update"], folder)
    return apt


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"`{' '.join(command)}` failed: {done.stderr.strip()}")


def _download(command: list[str], suffix: str, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    _run(command, target.parent)
    return next(target.parent.glob(f"*{suffix}"))


def _unpack_debian(apt: list[str], package: str, target: Path) -> None:
    if not target.exists():
        archive = _download([*apt, "download", package], ".deb", target)
        subprocess.run(["dpkg", "-x", archive, target], check=True)
        archive.unlink()


def _unpack_npm(package: str, target: Path) -> None:
    if not target.exists():
        archive = _download(["npm", "pack", package], ".tgz", target)
        with tarfile.open(archive) as tar:
            wanted = [
                m
                for m in tar
                if m.name.endswith(("latin-400-normal.woff", "latin-700-normal.woff"))
            ]
            tar.extractall(target, wanted, filter="data")
        archive.unlink()
