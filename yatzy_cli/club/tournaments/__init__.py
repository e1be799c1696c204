"""This package holds the use cases for running a tournament."""
