"""Word search: words hidden in straight lines in a grid of letters."""
