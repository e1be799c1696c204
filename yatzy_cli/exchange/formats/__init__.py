"""The file formats that hold tables."""
