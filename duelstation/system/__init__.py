"""The machine under the station. Each module is imported by name, so none loads the others."""

__all__ = ["files", "folder", "keys", "lean_pygame", "log", "network", "sensors", "systemd", "text"]
