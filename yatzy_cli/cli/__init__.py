"""The command line parses arguments, calls a use case, and shows the result."""
