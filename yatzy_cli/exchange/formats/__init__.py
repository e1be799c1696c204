"""This package reads each file format that holds tables, and gives its sheets of cells."""
