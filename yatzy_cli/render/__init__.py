"""This package has one view of each report, and its text, JSON, HTML and PDF forms."""
