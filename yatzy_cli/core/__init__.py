"""This package holds the game, leagues and tournaments as pure functions, with no files, clock or terminal."""
