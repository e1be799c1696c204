"""The command line: it parses arguments, calls a use case, and shows the result."""
