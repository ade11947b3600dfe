"""What the window shows, as plain objects with signals. Nothing here imports Qt."""
