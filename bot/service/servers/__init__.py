"""A server's settings, its news and its champion."""
