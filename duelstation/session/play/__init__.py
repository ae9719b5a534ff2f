"""What all games in play share."""
