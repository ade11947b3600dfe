"""The bot language: text, to syntax, to a checked program, to bytecode, and the machine that runs it."""
