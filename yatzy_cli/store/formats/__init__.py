"""This package declares what the store's files hold, and how they are read and written."""
