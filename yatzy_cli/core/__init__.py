"""The game, leagues and tournaments as pure functions: no files, clock or terminal."""
