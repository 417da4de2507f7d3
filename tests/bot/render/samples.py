def kakuro_text(size):
    """Blocks of two cells by two, which need no generator."""

    def square(row, col):
        top, left = row - row % 3, col - col % 3
        if max(top, left) + 2 > size or (row, col) == (top, left):
            return "#"
        return ("4\\", "7\\")[col % 3 - 1] if row == top else ("\\3", "\\8")[row % 3 - 1] if col == left else "."

    return "\n".join(" ".join(square(row, col) for col in range(size + 1)) for row in range(size + 1))
