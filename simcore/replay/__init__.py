"""Recordings: the Replay table, its file, and the folder of runs."""
