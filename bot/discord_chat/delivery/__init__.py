"""Getting messages to Discord: when each is sent, and by which route."""
