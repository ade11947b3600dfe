"""Changing a scenario's field and starts as shapes, and writing that back into its text."""
