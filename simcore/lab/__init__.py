"""Experiments over many matches."""
