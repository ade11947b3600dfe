"""Pictures, animations and reports, for people who have no Ringside. None of it needs a window."""
