"""CSV, workbook and JSON files, in and out."""
