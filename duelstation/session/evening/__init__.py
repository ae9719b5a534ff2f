"""Screens for the roster, queue, showdown, standings and history."""
