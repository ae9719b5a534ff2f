"""Other people's data, which the repository does not hold. docs/developers.md describes it."""

import os
from pathlib import Path

VARIABLE = "DUELSTATION_TEST_DATA"


def outside_data(name):
    """Its path in the folder that the variable names, or None if it is not there."""
    folder = os.environ.get(VARIABLE)
    return Path(folder, name) if folder and Path(folder, name).exists() else None
