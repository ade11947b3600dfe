"""The coach's panel: the win chance over the timeline, and the decisions that cost most."""
