"""Who sits where: known designs, and a search."""
