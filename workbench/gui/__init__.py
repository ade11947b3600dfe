"""The window. Panels observe one workspace, and never call each other."""
