"""These commands keep a club: its players, leagues, seasons and reports."""
