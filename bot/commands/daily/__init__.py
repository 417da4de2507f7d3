"""The daily puzzle: members' attempts, and its scheduled post."""
