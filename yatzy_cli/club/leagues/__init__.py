"""This package holds the use cases for players and leagues, and the reports on their games."""
