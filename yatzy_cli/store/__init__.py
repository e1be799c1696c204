"""This package reads and writes the store, which is the folder that holds a club's files."""
