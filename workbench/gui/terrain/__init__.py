"""The Terrain page: a generator, a map to edit, and checks of paths and sight."""
