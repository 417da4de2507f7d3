"""Pure game logic: no chat, database, pictures or I/O. Internal to Tekateki, and no public API."""
