"""The coach: a match's win chances, and the decisions that cost most, from rollouts of its own bots."""
