"""Help with a game that is played somewhere else."""
