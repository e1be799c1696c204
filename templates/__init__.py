"""What shapes the output: page layouts, message catalogues and fonts."""
