"""One module for each command, each with a `run(args)` that returns the exit status."""

__all__ = ["doctor"]
