"""This package has the views of many games, and of the club."""
