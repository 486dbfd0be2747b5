"""Matches, from the challenge to the last shot."""
