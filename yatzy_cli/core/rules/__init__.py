"""This package holds the fields, the dice that fit them, and rule sets."""
