"""Themes, icons and templates."""
