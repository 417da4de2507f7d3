"""From pasted or saved text to tables of cells. Nothing here knows a kind of puzzle."""
