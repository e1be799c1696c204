"""The store's files, in today's format and in older ones."""
