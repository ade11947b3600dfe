"""Random programs for the probe game, as the evaluator's lines and as text."""

import math

from tests.lang.evaluator import Line
from tests.lang.probe import COLOURS, FRAMES, SCRIPTED, UNITS, VOCABULARY

COMPARISONS = ("<", "<=", ">", ">=", "==", "=", "!=")
_LOOSEST_FIRST = (("OR",), ("AND",), ("NOT",), COMPARISONS, ("+", "-"), ("*", "/", "%"), ("NEGATIVE",))
_LEVEL = {word: level for level, words in enumerate(_LOOSEST_FIRST) for word in words}
_OPERAND_COUNTS = {
    **dict.fromkeys((*COMPARISONS, "+", "-", "*", "/", "%", "HYPOT", "ATAN2"), (2,)),
    **dict.fromkeys(("NOT", "NEGATIVE", "ABS", "FLOOR", "SIGN", "SQRT", "SIN", "COS", "WRAP"), (1,)),
    **dict.fromkeys(("MIN", "MAX"), (2, 3)),
    **dict.fromkeys(("BLEND", "PAIR WITH"), (1, 2)),
    "CLAMP": (3,),
}
_USUAL = (-1, 0, 0.5, 1, 2, 3)
_RARE = (-0.0, 0.0001, -0.0001, 0.00005, 1.0001, 0.1, -2.5, 90, 180, -180, 725, 1e15, 1e200, -1.7e308, 1e-200)


def number(random):
    return float(random.choice(_USUAL if random.random() < 0.75 else _RARE))


def script(random):
    return [[_readings(random) for _ in range(UNITS)] for _ in range(FRAMES)]


def _readings(random):
    """Within each sensor's range, and often on the very edge of a comparison."""
    values = []
    for sensor in SCRIPTED:
        value = number(random) + random.choice((0, 0, 0, 0.0001, -0.0001, 0.3))
        value = math.nextafter(value, random.choice((value, value, math.inf, -math.inf)))
        value = min(max(value, sensor.low), sensor.high)
        values.append(round(value) if sensor.whole else value)
    return values


class Author:
    """Makes up one program. With `plain`, conditions only compare sensors with numbers, so many overlap."""

    def __init__(self, random, *, plain=False):
        self.random, self.plain = random, plain
        self.states = [f"s{n}" for n in range(random.choice((0, 0, 1, 2, 3)))]
        kinds = {"n": "VAR", "state": "VAR", "count": "TEAM VAR", "red": "TEAM VAR", "p": "PARAM"}
        self.variables = [name for name, kind in kinds.items() if kind != "PARAM"]
        self.names = list(kinds)
        lines = self._section("c")
        common_names = list(self.names)
        for state in self.states:
            self.names = list(common_names)
            lines += [Line(0, "STATE", state), *self._section("own")]
        lines.append(Line(0, "DO", actions=(("PING",),)))
        for name, kind in kinds.items():
            lines.insert(random.randint(0, len(lines)), Line(0, kind, name, number(random)))
        self.lines = [line._replace(number=n) for n, line in enumerate(lines, start=1)]

    def _section(self, prefix):
        lines = []
        for n in range(self.random.randint(0, 6)):
            kind = self.random.choice(("LET", "IF", "IF", "WHEN", "WHEN", "DO", "PLAN", "PLAN", "PLAN"))
            if kind == "LET":
                lines.append(Line(0, kind, f"{prefix}{n}", self._expression(3)))
                self.names.append(lines[-1].name)
            else:
                condition = self._condition(2) if kind in ("IF", "WHEN") else None
                actions = tuple(self._action() for _ in range(self.random.randint(1, 3)))
                lines.append(Line(0, kind, "", condition, actions))
        return lines

    def _action(self):
        choice = self.random.choice
        word = choice(("SET", "SET", "GOTO", "PLOT", "MARK", "", "", ""))
        if word == "SET":
            return word, choice(self.variables), self._expression(2)
        if word == "GOTO" and self.states:
            return word, choice(self.states)
        if word == "PLOT":
            return word, choice("abc"), self._expression(2)
        if word == "MARK":
            return word, self._expression(1), self._expression(1)
        command = choice(VOCABULARY.commands)
        required = sum(parameter.default is None for parameter in command.parameters)
        given = command.parameters[: self.random.randint(required, len(command.parameters))]
        return command.name, *(self._colour() if each.choices else self._expression(3) for each in given)

    def _colour(self):
        return (self.random.choice(list(COLOURS)),)

    def _condition(self, depth):
        roll, choice = self.random.random(), self.random.choice
        if depth and roll < 0.35:
            return choice(("AND", "OR")), *(self._condition(depth - 1) for _ in range(choice((2, 2, 3))))
        if depth and roll < 0.45:
            return "NOT", self._condition(depth - 1)
        if roll > (0.95 if self.plain else 0.7):
            return self._expression(depth)
        sides = [(choice(SCRIPTED).name,), "p" if self.random.random() < 0.15 else number(self.random)]
        self.random.shuffle(sides)
        return choice(COMPARISONS), *sides

    def _expression(self, depth):
        roll, choice = self.random.random(), self.random.choice
        if depth and roll < 0.15:
            return choice(("AND", "OR")), *(self._expression(depth - 1) for _ in range(choice((2, 3))))
        if depth and roll < 0.75:
            word = choice("+-*/%" if roll < 0.35 else list(_OPERAND_COUNTS))
            return word, *(self._expression(depth - 1) for _ in range(choice(_OPERAND_COUNTS[word])))
        rarer = choice((("SELF INDEX",), ("TONE", self._colour())))
        sensor = (choice(SCRIPTED).name,)
        return choice(
            (number(self.random), choice(self.names), choice(self.names), sensor, ("RANDOM",), rarer)
        )


class Writer:
    """Writes lines in any of the ways that mean the same, with few brackets."""

    def __init__(self, random):
        self.random = random
        self.meaning_of = {}
        """The expression behind each piece of text, in capitals."""

    def program(self, lines):
        cases = (str, str.upper, str.lower)
        return "".join(self.random.choice(cases)(self._line(line)) + "\n" for line in lines)

    def _line(self, line):
        actions = "; ".join(map(self._action, line.actions))
        match line.kind:
            case "PLAN":
                return actions
            case "DO":
                return f"DO {actions}"
            case "IF" | "WHEN":
                closer = "THEN" if line.kind == "IF" else "DO"
                return f"{line.kind} {self._text(line.value)} {closer} {actions}"
            case "STATE":
                return f"STATE {line.name}"
            case "LET":
                return f"LET {line.name} = {self._text(line.value)}"
        return f"{line.kind} {line.name} = {line.value!r}"

    def _action(self, action):
        word, *operands = action
        if word in ("SET", "PLOT"):
            return f"{word} {operands[0]} = {self._text(operands[1])}"
        if word == "GOTO":
            return f"GOTO {operands[0]}"
        text, after_named = word, False
        for position, operand in enumerate(operands):
            named = isinstance(operand, tuple) and operand[0] in COLOURS
            bare = position == 0 or ((named or after_named) and self.random.random() < 0.7)
            text += (" " if bare else ", ") + (operand[0] if named else self._text(operand))
            after_named = named
        return text

    def _text(self, expression, least_level=0):
        text = self._bare(expression)
        self.meaning_of[text.upper()] = expression
        level = _LEVEL.get(expression[0], math.inf) if isinstance(expression, tuple) else math.inf
        if level < least_level or self.random.random() < 0.05:
            text = f"({text})"
            self.meaning_of[text.upper()] = expression
        return text

    def _bare(self, expression):
        if not isinstance(expression, tuple):
            return expression if isinstance(expression, str) else repr(expression)
        word, *operands = expression
        level = _LEVEL.get(word)
        if word in ("NOT", "NEGATIVE"):
            return ("NOT " if word == "NOT" else "-") + self._text(operands[0], level)
        if level is not None:
            gap = " " if word.isalpha() else self.random.choice(("", " "))
            parts = [self._text(operand, level + (n > 0)) for n, operand in enumerate(operands)]
            return f"{gap}{word}{gap}".join(parts)
        parts = [operand[0] if word == "TONE" else self._text(operand) for operand in operands]
        if word == "PAIR WITH":
            return f"PAIR({parts[0]}) WITH" + "".join(f"({part})" for part in parts[1:])
        return f"{word}({', '.join(parts)})" if parts or word == "RANDOM" else word
