"""The commands, a file for each group, and the prompt."""
