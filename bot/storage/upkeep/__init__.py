"""The bot's own running: what falls due, heartbeats and its registration."""
