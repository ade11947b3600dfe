"""Path, sight and cover queries over flat arrays. A point is a complex number, x + yj, in MU."""
