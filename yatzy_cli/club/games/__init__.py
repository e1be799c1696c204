"""Starting, scoring and mending games."""
