"""The chat bot and its command line. Internal to Tekateki, and no public API."""
