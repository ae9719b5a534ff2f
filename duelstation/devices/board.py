"""Whether this machine is a Raspberry Pi."""

from contextlib import suppress
from pathlib import Path

SYSFS = Path("/sys")


def is_pi(sysfs: Path | None = None) -> bool:
    with suppress(OSError):
        model = (sysfs or SYSFS) / "firmware/devicetree/base/model"
        return model.read_bytes().startswith(b"Raspberry Pi")
    return False
