"""Playing a word search: moves, keys and hints."""
