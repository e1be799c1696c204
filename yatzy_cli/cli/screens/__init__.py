"""These modules hold the full screens, and the prompt that stays open during a game."""
