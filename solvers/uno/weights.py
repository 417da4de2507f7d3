"""The weight of each of sharp's terms, by the size of the table."""

WEIGHTS: dict[str, tuple[float, float, float]] = {
    "goes_out": (20, 20, 20),
    "wild": (-6, -6, -6),
    "draw_four": (-6, -6, -6),
    "blocks": (5, 3, 2),
    "chains": (3, 0, 0),
    "hits_short_hand": (3, 3, 3),
    "follows": (0, 1, 1),
    "holds": (-6, -7, -7),
    "swap_gain": (2, 2, 2),
}
