"""Reads and writes positions and fleets as text."""
