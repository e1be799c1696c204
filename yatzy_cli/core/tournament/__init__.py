"""This package holds tournaments: their entrants, systems, cuts and standings."""
