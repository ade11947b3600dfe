"""The board for tactics scenarios: the field, the forces and the AI's settings."""

TOOLS = ()
