"""This package holds the club's players and leagues, with their points, statistics and records."""
