"""Call signs, from AA-00 to ZZ-75. The digits are a portrait's column and row."""

from string import ascii_uppercase as LETTERS

COLUMNS, ROWS = 8, 6
CELLS = COLUMNS * ROWS
CALL_SIGNS = len(LETTERS) ** 2 * CELLS
PER_SIDE = len(LETTERS) * CELLS
"""Alpha's start at AA-00, and Bravo's at BA-00."""


def call_sign(number: int) -> str:
    letters, cell = divmod(number % CALL_SIGNS, CELLS)
    first, second = divmod(letters, len(LETTERS))
    return f"{LETTERS[first]}{LETTERS[second]}-{cell % COLUMNS}{cell // COLUMNS}"


def call_sign_of(side: int, place: int) -> str:
    return call_sign(side * PER_SIDE + place)
