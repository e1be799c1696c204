"""The commands that stay open at a prompt."""
