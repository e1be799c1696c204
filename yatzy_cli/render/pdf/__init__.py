"""Pages to print. The only importer of reportlab."""
