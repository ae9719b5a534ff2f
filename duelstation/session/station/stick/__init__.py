"""Station > USB stick: all that an organiser with no keyboard takes in or out."""
