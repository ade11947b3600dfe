"""The most that a program may hold."""

MAX_BYTES = 1024 * 1024
MAX_LINES = 5000
MAX_NESTING = 64
MAX_VARIABLES = 64
MAX_STATES = 64
MAX_PLOTS = 256
MAX_NAME_BYTES = 79

TOO_LARGE = "the file is larger than 1 MB, the most that a bot may be"
