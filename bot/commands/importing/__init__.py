"""A member's own puzzle: reading it, showing what was read, and playing or solving it."""
