"""The ways in for someone who has read nothing."""
