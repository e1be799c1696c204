"""Web pages, from the templates in templates/pages."""
