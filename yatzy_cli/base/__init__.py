"""What every layer may use: errors, languages, progress and files."""
