"""Getting a screen to Discord, and keeping a match's message up to date there."""
