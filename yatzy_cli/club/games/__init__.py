"""This package holds the use cases that start, score and mend games."""
