"""One view of each report, and its text, JSON and PDF forms."""
