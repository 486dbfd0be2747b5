"""Ratings, leaderboards, stats and reviews."""
