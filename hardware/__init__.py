"""Draws the wiring, the referee's card and the lane from the tables that the station uses."""
