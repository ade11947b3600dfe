"""A battle's frames in words, for the debugger and the window. No kernel reads this."""
