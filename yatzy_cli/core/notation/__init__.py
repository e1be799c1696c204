"""This package says what typed entries, results and dates mean."""
