"""What goes to and from a USB stick, or any other folder. Each module is imported by name."""

__all__ = ["backup", "drive", "finding", "restore", "saving"]
