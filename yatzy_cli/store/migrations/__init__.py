"""This package is the one way in for what an earlier release stored. Nothing outside it knows an old format.

format_1.py, format_2.py and format_3.py each bring a file's tables to the next format, and steps.py chains them.
reading.py does that in memory for a store's files, and exports.py for an export.
rewriting.py does it for good, when an old store is first changed.
sources.py and backups.py prepare what is imported, and windows.py moves a store that lies where it was once kept.
"""
