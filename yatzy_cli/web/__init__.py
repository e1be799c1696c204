"""This package is the server, with pages and an API for the phones in the room. It keeps no state of its own."""
