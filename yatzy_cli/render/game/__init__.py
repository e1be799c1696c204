"""This package has the views of one game."""
