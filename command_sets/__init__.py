"""Bundled bots, a folder for each game."""
