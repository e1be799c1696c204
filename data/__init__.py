"""The built-in rule sets, the demo club and the adviser's fitted weights."""
