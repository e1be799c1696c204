"""This package holds the use cases that import, export, and combine two stores."""
