"""Which screens and sound cards are plugged in, as the kernel lists them."""

from pathlib import Path

DRM = Path("/sys/class/drm")
ASOUND = Path("/proc/asound")
SPEAKER_FILE = Path("/etc/duelstation/speaker")
_HDMI_CARDS = {"HDMI-A-1": "vc4hdmi0", "HDMI-A-2": "vc4hdmi1"}
_JACK_CARD = "Headphones"


def connected_sockets() -> list[Path]:
    """The folder of each socket with a screen on it. It never waits: the status is a stored one."""
    return [path for path in sorted(DRM.glob("card*-*")) if _text(path / "status") == "connected"]


def screens() -> dict[str, bytes]:
    """Each screen's socket and its EDID, if known. It waits while the kernel is probing one."""
    return {socket.name: _bytes(socket / "edid") for socket in connected_sockets()}


def speakers() -> dict[str, str]:
    """ALSA's id and plain words for each speaker that is plugged in, the best first."""
    playing = _playing_cards()
    sockets = (socket.name.partition("-")[2] for socket in connected_sockets())
    kinds = {
        "USB speaker": [card for card in playing if is_usb(card)],
        "Screen": [_HDMI_CARDS[name] for name in sockets if _HDMI_CARDS.get(name) in playing],
        "3.5 mm jack": [card for card in playing if card == _JACK_CARD],
    }
    return {
        card: words if number == 1 else f"{words} {number}"
        for words, cards in kinds.items()
        for number, card in enumerate(cards, 1)
    }


def sound_cards() -> list[str]:
    """The cards to try in turn, since ALSA's own choice is whichever came first."""
    chosen = _text(SPEAKER_FILE)
    first = [card for card, folder in _playing_cards().items() if chosen in _names(card, folder)]
    return list(dict.fromkeys([*first, *speakers()]))


def is_usb(card: str) -> bool:
    folder = _playing_cards().get(card)
    return folder is not None and bool(_text(folder / "usbid"))


def _names(card: str, folder: Path) -> tuple[str, str]:
    """ALSA knows a card by its id, and by its number."""
    return card, folder.name.removeprefix("card")


def _playing_cards() -> dict[str, Path]:
    """Each card's id and folder. A webcam's card has no playback."""
    folders = [folder for folder in sorted(ASOUND.glob("card[0-9]*")) if any(folder.glob("pcm*p"))]
    return {card: folder for folder in folders if (card := _text(folder / "id"))}


def _text(path: Path) -> str:
    return _bytes(path).decode(errors="replace").strip()


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
