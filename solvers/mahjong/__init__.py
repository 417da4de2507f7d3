"""Mahjong solitaire."""
