"""Has OpenSCAD export each part as a print service takes it: one body a file, in millimetres."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
HEADER_BYTES = 80  # a binary STL file begins with this much free text


class Part(NamedTuple):
    design: str
    name: str

    @property
    def path(self) -> Path:
        return FOLDER / "print" / f"{self.design}-{self.name}.stl"


PARTS = [
    Part("button-box", "tub"),
    Part("button-box", "lid"),
    Part("button-box", "clamp"),
    Part("camera-stand", "plate"),
    Part("camera-stand", "foot"),
]


def header() -> bytes:
    """Has a checksum of the designs, by which a test knows a file that is out of date."""
    designs = "".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.scad")))
    checksum = hashlib.sha256(designs.encode()).hexdigest()[:16]
    return f"Duelstation, in millimetres, from designs {checksum}".ljust(HEADER_BYTES).encode()


def export(part: Part) -> None:
    design = FOLDER / f"{part.design}.scad"
    options = ["--quiet", "--export-format", "binstl", "-D", f'part="{part.name}"']
    if subprocess.run(["openscad", *options, "-o", part.path, design]).returncode:
        sys.exit(f"OpenSCAD could not make the {part.name} from {design}.")
    part.path.write_bytes(header() + part.path.read_bytes()[HEADER_BYTES:])
    print(part.path)


if __name__ == "__main__":
    if not shutil.which("openscad"):
        sys.exit("OpenSCAD is not installed, and the printed parts are made with it.")
    for part in PARTS:
        export(part)
