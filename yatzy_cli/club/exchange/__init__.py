"""Importing, exporting, and combining two stores."""
