"""Views of many games, and of the club."""
