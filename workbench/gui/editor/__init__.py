"""The editor: tabs of code, their colours, and their problems."""
