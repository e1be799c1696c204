"""These modules hold the commands, with a file for each group of them."""
