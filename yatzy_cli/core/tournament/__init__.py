"""Entrants, the systems, cuts and standings."""
