"""Making a word search."""
