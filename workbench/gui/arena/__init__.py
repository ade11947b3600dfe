"""The arena: the camera, and what is drawn around any game's own picture."""
