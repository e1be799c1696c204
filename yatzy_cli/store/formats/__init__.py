"""Each kind of file in the store, as tables."""
