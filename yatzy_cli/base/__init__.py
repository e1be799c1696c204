"""This package holds what every layer may use: errors, languages, progress and files."""
