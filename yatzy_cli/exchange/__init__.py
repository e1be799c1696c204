"""This package reads and writes other people's files: CSV files, workbooks, rules files and a site's folder."""
