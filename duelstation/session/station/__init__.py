"""The Station menu, and all that it leads to."""
