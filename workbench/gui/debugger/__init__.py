"""The debugger's panels: Why, and the watches."""
