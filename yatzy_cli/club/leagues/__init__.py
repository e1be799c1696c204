"""Players and leagues, and the reports on their games."""
