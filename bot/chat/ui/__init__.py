"""What every screen is made of: words, pictures and controls."""
