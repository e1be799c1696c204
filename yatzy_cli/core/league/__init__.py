"""Players and leagues: points, statistics and records."""
