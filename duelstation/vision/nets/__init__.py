"""The networks: what they are shown, and what they say."""
