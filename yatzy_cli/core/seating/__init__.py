"""This package decides who sits where, from known designs and by a search."""
