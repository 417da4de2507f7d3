"""Game states as PNG pictures with alt text."""
