import os
import sys
from importlib import import_module

os.environ.update(
    OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
)
os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", GPIOZERO_PIN_FACTORY="mock")

names = sys.argv[1:] or [
    "reader",
    "evaluator",
    "odds",
    "station",
    "show",
    "voice",
    "screens",
    "presses",
    "phones",
    "launch",
    "season",
    "campaign",
    "soak",
    "pages",
]
results = [met for name in names for met in import_module(f"tests.bench.{name}").run()]
sys.exit(not all(results))
