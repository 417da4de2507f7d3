"""Pure game logic: no chat, database, pictures or I/O. docs/python.md lists the names that scripts may rely on."""
