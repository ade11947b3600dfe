"""JRobots' replay JSON."""
