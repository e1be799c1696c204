"""The commands that keep a club: its players, leagues, seasons and reports."""
