"""Saved word lists, and class sets to print."""
