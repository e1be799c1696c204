"""The use cases: load from the store, apply the core, save."""
