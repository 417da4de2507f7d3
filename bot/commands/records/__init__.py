"""Stats, leaderboards and streaks."""
