"""The scenario editor, apart from the drawing board, which each game supplies."""
