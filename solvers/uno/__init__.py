"""UNO: cards, rules, what a player sees, and the computer players."""
