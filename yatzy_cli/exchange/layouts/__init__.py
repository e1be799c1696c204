"""A reader for each kind of table."""
