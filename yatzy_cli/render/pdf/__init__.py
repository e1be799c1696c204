"""This package draws the pages to print. Nothing else imports reportlab."""
