"""What every mode may use: the stored games, the organiser, the stick and the way out."""
