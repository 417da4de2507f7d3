"""What each command does and says. Nothing here knows of Discord."""
