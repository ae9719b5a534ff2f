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


def sound_card() -> str | None:
    """ALSA's name for the best speaker, since its own choice is whichever card came first."""
    if chosen := _text(SPEAKER_FILE):
        return chosen
    # A webcam's card has no playback.
    cards = [card for card in sorted(ASOUND.glob("card[0-9]*")) if any(card.glob("pcm*p"))]
    names = [_text(card / "id") for card in cards]
    usb = [_text(card / "id") for card in cards if _text(card / "usbid")]
    hdmi = [_HDMI_CARDS.get(socket.name.partition("-")[2]) for socket in connected_sockets()]
    return next((name for name in [*usb, *hdmi, _JACK_CARD] if name and name in names), None)


def _text(path: Path) -> str:
    return _bytes(path).decode(errors="replace").strip()


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
