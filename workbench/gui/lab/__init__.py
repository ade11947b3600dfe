"""Statistics in the window: the live verdict, and the Lab page."""
