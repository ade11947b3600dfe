"""`audit.json`, the MEST Tactics simulator's record of a battle, and the summary that follows from one."""
