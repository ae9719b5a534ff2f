"""What is seen in a picture: poses, corners, cards and readings."""
