"""This package holds a game's entries, its scorecards and its two contests."""
