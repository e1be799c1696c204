"""Fields, the dice that fit them, and rule sets."""
