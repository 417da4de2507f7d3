def told(puzzle, played):
    """What a move did, such as "put 7 in B3"."""
    return puzzle.tell(played.event, "Ana").removeprefix("Ana ").removesuffix(".")
