"""What typed entries, results and dates mean."""
