"""The running station, without a screen."""
