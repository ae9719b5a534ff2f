"""From one reading after another to a hand that is certain."""
