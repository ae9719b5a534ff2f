"""The evening around the games: roster, queue, showdown, history and standings."""
