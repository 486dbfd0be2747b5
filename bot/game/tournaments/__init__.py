"""Tournaments, from the sign-up to the champion."""
