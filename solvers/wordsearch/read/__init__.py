"""Reading a word search, or a list of words, from text."""
