"""Playing matches, one frame at a time or by the million."""
