"""Reads ordinary and Uno cards by the indices in their corners."""
