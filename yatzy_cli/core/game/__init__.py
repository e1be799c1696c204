"""A game's entries, its scorecards and its two contests."""
