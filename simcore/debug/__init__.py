"""Questions about a recorded match, answered from the replay alone."""
