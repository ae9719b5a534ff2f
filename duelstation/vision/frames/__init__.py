"""A camera's frames, and what moves from one to the next."""
