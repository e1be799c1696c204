"""This package has the views of a tournament."""
