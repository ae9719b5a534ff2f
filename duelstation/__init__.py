"""A referee for card-driven live-action games."""

import os

# Our matrices are small, and numpy's spare threads would only spin on the screen's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
