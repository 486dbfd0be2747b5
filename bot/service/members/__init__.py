"""What belongs to a member: preferences, names, the export and erasure."""
