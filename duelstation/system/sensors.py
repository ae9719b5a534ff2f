"""Free space, supply voltage and heat. Each answer is None where the machine cannot tell."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

LOW_SPACE_MB = 100
HOT_CELSIUS = 80  # where a Pi starts to slow itself down
# Bits of the firmware's throttling report.
LOW_VOLTAGE_NOW = 1 << 0
LOW_VOLTAGE_SINCE_BOOT = 1 << 16
SYSFS = Path("/sys")


def nearest_folder(data: Path) -> Path:
    """The data folder, or the one in which it will be made."""
    data = data.absolute()
    return next((path for path in (data, *data.parents) if os.path.exists(path)), data)


def free_megabytes(data: Path) -> int | None:
    try:
        return shutil.disk_usage(nearest_folder(data)).free // 10**6
    except OSError:
        return None


def celsius() -> float | None:
    """The heat at a Pi's kind of sensor. A laptop may run hotter and be well."""
    reading = _sensor("class/thermal/thermal_zone*/type", "cpu-thermal", "temp")
    return None if reading is None else reading / 1000


def voltage_is_low() -> bool | None:
    """Whether it is low now. The kernel's alarm is cheaper to ask than the firmware."""
    alarm = _sensor("class/hwmon/hwmon*/name", "rpi_volt", "in0_lcrit_alarm")
    if alarm is not None:
        return bool(alarm)
    report = throttling()
    return None if report is None else bool(report & LOW_VOLTAGE_NOW)


def throttling() -> int | None:
    command = ["vcgencmd", "get_throttled"]
    try:
        answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=2)
        return int(answer.stdout.partition(b"throttled=")[2], 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None


def _sensor(labels: str, label: str, file: str) -> int | None:
    """The number in `file`, beside whichever of the `labels` files says `label`."""
    for path in SYSFS.glob(labels):
        with suppress(OSError, ValueError):
            if path.read_text().strip() == label:
                return int(path.with_name(file).read_text())
    return None
