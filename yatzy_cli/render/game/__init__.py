"""Views of one game."""
