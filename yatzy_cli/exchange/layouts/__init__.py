"""This package has a reader for each layout, which is a way to arrange games in a table."""
