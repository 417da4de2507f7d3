"""UNO in chat: the lobby, the table, private hands and timers. The rules themselves are in solvers.uno."""
