"""The machine under the station. Each module is imported by name, so none loads the others."""

__all__ = [
    "files", "folder", "inbox", "keys", "lean_pygame", "log", "network", "outputs", "pi_choices",
    "polled", "sdl", "sensors", "systemd", "text", "threads",
]  # fmt: skip
