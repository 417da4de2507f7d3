"""The puzzle commands, the same for every kind of puzzle."""
