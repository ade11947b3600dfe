"""Batches of battles between built-in AIs, and the gates that show whether they are fought in earnest."""
