"""This package makes the web pages, from the templates in templates/pages."""
