"""What puzzles share in which numbers are written into a grid."""
