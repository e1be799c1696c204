"""This package holds the use cases, which load from the store, apply the core, and save."""
