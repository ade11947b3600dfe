"""Ways to spoil a valid sample. Each takes its bytes and a `random.Random`."""

import copy
import json
import re
import struct

NUMBERS = (
    0,
    1,
    -1,
    2,
    3,
    7,
    64,
    65,
    128,
    256,
    65_536,
    2**31,
    -(2**31) - 1,
    2**32,
    2**63,
    2**64,
    10**30,
    10**400,
)
REALS = (0.5, -0.5, -0.0, 1e-9, 1e-320, 9999.5, 1e9, 1e39, -1e39, 1e308, -1e308)
NOT_FINITE = (float("nan"), float("inf"), float("-inf"))
TEXTS = ("", " ", "\t", "a\nb", "\0", "<b>", "=1+1", "{x}", "%s", "../..", "é🥊", "İß", "²", "٣", "x" * 300)
VALUES = (*NUMBERS, *REALS, *TEXTS, "\ud800", None, True, [], {}, [[]], [None], [0], [{}], {"x": None})
SPELT = (
    *map(str, NUMBERS + REALS),
    *("nan", "inf", "-inf", "1e999", "9" * 5000, "0x10", "1_0", "٣", "²", "true", "1979-05-27", "[]", "{}"),
    *map(json.dumps, TEXTS),
)
MARKS = (*"()[]{}\"',;:=.#-+*/\\\n\r\t\0 ", "\ufeff", "\u2028", "(" * 2000, "[" * 2000, '{"a":' * 2000)
_TOKEN = re.compile(rb'"[^"\n]*"|-?\d+(?:\.\d+)?|\w+')
_VALUE = re.compile(rb'"[^"\n]*"|-?\d+(?:\.\d+)?|(?<== )\[[^][\n]*\]|true|false')


def of_bytes(data, chance):
    start = chance.randrange(len(data) + 1)
    end = start + chance.choice((1, 1, 2, 4, 8, 64))
    match chance.randrange(6):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[end:]
        case 2:
            return data[:end] + data[start:]
        case 3:
            return data[:start] + chance.randbytes(end - start) + data[end:]
    start -= start % 4
    real = struct.pack("<f", chance.choice((0, -1, 1e-40, 3e38, float("inf"), float("nan"))))
    word = chance.choice((real, struct.pack("<i", chance.choice((0, 1, -1, 255, 2**31 - 1, -(2**31))))))
    return data[:start] + word + data[start + 4 :]


def of_text(data, chance):
    """Mostly a change that leaves it well formed, so that the reader gets past its parser."""
    tokens, lines = list(_TOKEN.finditer(data)), data.splitlines(keepends=True)
    kind = chance.randrange(10) if tokens else 0
    if kind == 0:
        return of_bytes(data, chance)
    if kind <= 2:
        place = chance.randrange(len(lines))
        lines[place : place + chance.randrange(2)] = chance.choices(lines, k=chance.randrange(2))
        return b"".join(lines)
    token = chance.choice(tokens)
    if kind == 3:
        return data[: token.start()] + chance.choice(MARKS).encode() + data[token.start() :]
    if kind <= 5:
        new = chance.choice(tokens)[0]
    else:
        token, new = chance.choice(list(_VALUE.finditer(data)) or tokens), chance.choice(SPELT).encode()
    return data[: token.start()] + new + data[token.end() :]


def of_json(data, chance):
    try:
        root = [json.loads(data)]
    except (ValueError, RecursionError):
        return of_text(data, chance)
    if not chance.randrange(10):
        return of_text(data, chance)
    owner, key = _somewhere(root, chance)
    match chance.randrange(8):
        case 0 if owner is not root:
            del owner[key]
        case 1 if isinstance(owner, list):
            owner.insert(key, owner[key])
        case 2:
            other, its_key = _somewhere(root, chance)
            owner[key] = copy.deepcopy(other[its_key])
        case 3 | 4 | 5 if type(owner[key]) in (int, float):
            owner[key] = chance.choice(NUMBERS + REALS)
        case 3 | 4 | 5 if type(owner[key]) is str:
            owner[key] = chance.choice(TEXTS)
        case _:
            owner[key] = chance.choice(VALUES)
    return json.dumps(root[0]).encode()


def of_row(data, chance):
    """Of a replay's frame, under the key `row`. Mostly a value that its column could hold."""
    parts = json.loads(data)
    lists = {name: value for name, value in parts["row"].items() if isinstance(value, list) and value}
    among = lists if lists and not chance.randrange(3) else parts["row"]
    name = chance.choice([name for name in among if ".sees." not in name] or [*among])
    owner, key = parts["row"], name
    while isinstance(inner := owner[key], list | dict) and inner and chance.random() < 0.95:
        owner, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    likely = {
        int: (-128, -2, -1, 2, 9, 64, 127, 2**15 - 1, 2**31 - 1),
        float: (*REALS, *NOT_FINITE),
        str: TEXTS,
    }
    if chance.randrange(20):
        owner[key] = chance.choice(likely.get(type(owner[key]), VALUES) if chance.randrange(8) else VALUES)
    else:
        del owner[key]
    return json.dumps(parts).encode()


def _somewhere(root, chance):
    """By descent, so that a long list takes no more of the attention than its neighbours."""
    owner, key = root, 0
    while isinstance(inner := owner[key], list | dict) and inner and chance.random() < 0.9:
        owner, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    return owner, key
