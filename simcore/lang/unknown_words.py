"""What to say about a word that means nothing where it stands."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from simcore import registry
from simcore.game import Game
from simcore.lang import syntax
from simcore.lang.diagnostics import Fix, Mistake, Remedy, Report, addition, miswritten, quote, rewrite
from simcore.lang.operators import FUNCTIONS, UNIT_INDEX
from simcore.lang.program import Program
from simcore.lang.tokens import DECLARATIONS, HEADERS, Token
from simcore.vocabulary import Parameter

NOT_NUMBERS = frozenset({"INF", "INFINITY", "NAN"})
_ACTIONS = ("SET", "GOTO", "PLOT", "MARK")
_TRUTHS = {"TRUE": "1", "FALSE": "0"}
_FOREIGN = {
    **dict.fromkeys(("ELSE", "ELIF", "ELSEIF"), "a line is read only if no IF above it was true"),
    **dict.fromkeys(("END", "ENDIF"), "a rule ends with its line, and a state at the next STATE"),
    **dict.fromkeys(("WHILE", "FOR", "LOOP", "REPEAT"), "the whole bot is read again at every decision"),
}


def foreign_keyword(word: Token) -> Mistake | None:
    """For a keyword of other languages."""
    if word.key in _FOREIGN:
        return Mistake(word.span, f"there is no {word.key}: {_FOREIGN[word.key]}")
    return None


def missing_colon(word: Token, equals: Token | None = None) -> Mistake | None:
    """`equals` stands where the colon belongs."""
    if word.text.lower() not in HEADERS:
        return None
    fix = rewrite(word.span.to((equals or word).span), f"{word.text}:")
    return Mistake(word.span, f"a header needs a colon: {word.text}: …", fix)


def declaring(word: Token) -> Fix:
    return addition(Remedy.ADD_DECLARATION, f"VAR {word.text} = 0")


@dataclass(frozen=True)
class UnknownWords:
    program: Program
    report: Report

    def command(self, node: syntax.Order) -> Mistake:
        word, commands = node.word, self.program.game.vocabulary.command_named
        if word.key in DECLARATIONS:
            return Mistake(word.span, f"{word.text} starts a line of its own")
        following = node.arguments[0] if node.arguments else None
        words = [word, *_words(following)] if isinstance(following, syntax.Phrase) else [word]
        return (
            self._two_words(words, [*commands, *_ACTIONS])
            or self._other_game(words[:1])
            or foreign_keyword(word)
            or missing_colon(word)
            or self._unknown("command", words[:1], [*commands, *_ACTIONS, *DECLARATIONS])
        )

    def choice(self, parameter: Parameter, words: Sequence[Token]) -> Mistake:
        word = words[0]
        if mistake := self._two_words(words, parameter.choices) or foreign_keyword(word):
            return mistake
        if word.key in self.program.game.vocabulary.command_named:
            message = f"{word.text} is a command, not a {parameter.name}; give each command its own line"
            return Mistake(word.span, message)
        message = f"unknown {parameter.name} {quote(word.text)}"
        guess = self.report.guess(word.span, message, word.text, parameter.choices)
        return guess or Mistake(word.span, f"{message}; use one of {listing(parameter)}")

    def value(self, phrase: syntax.Phrase, declared: Iterable[str]) -> Mistake:
        words = _words(phrase)
        word, vocabulary = words[0], self.program.game.vocabulary
        if word.key in NOT_NUMBERS:
            return Mistake(word.span, f"{word.text} is not a number that a bot can use")
        if word.key in _TRUTHS:
            return miswritten(
                word.span, f"write {_TRUTHS[word.key]} in place of {word.text}", _TRUTHS[word.key]
            )
        if owners := [sensor.name for sensor in vocabulary.sensors if sensor.name.endswith(f" {word.key}")]:
            fixes = (rewrite(word.span, owner) for owner in owners)
            return Mistake(word.span, f"whose {word.text}? Write {' or '.join(owners)}", *fixes)
        if word.key in vocabulary.command_named:
            return Mistake(word.span, f"{word.text} is a command, not a value")
        split = self._two_words(words[1:], self._seconds(word))
        if (
            mistake := split
            or self._other_game(words[:2])
            or foreign_keyword(word)
            or self._second_word(words)
        ):
            return mistake
        what = "sensor" if len(words) > 1 else "name" if phrase.terms[0].arguments is None else "function"
        otherwise = [declaring(word)] if what == "name" else []
        return self._unknown(what, words[:2], self._values(declared), *otherwise)

    def _values(self, declared: Iterable[str]) -> Iterator[str]:
        yield from (*self.program.game.vocabulary.sensor_named, *FUNCTIONS, UNIT_INDEX)
        yield from declared

    def _seconds(self, first: Token) -> list[str]:
        start, names = f"{first.key} ", (*self.program.game.vocabulary.sensor_named, UNIT_INDEX)
        return [name.removeprefix(start) for name in names if name.startswith(start)]

    def _second_word(self, words: Sequence[Token]) -> Mistake | None:
        """For a right first word, such as SELF. Guessing from both would make every such sensor look near."""
        sensors, first = self.program.game.vocabulary.sensor_named, words[0]
        start, seconds = f"{first.key} ", self._seconds(first)
        if not seconds:
            return None
        if len(words) == 1:
            return Mistake(first.span, f"{first.text} needs a second word, as in {start}{seconds[0]}")
        second = words[1]
        span, message = first.span.to(second.span), f"unknown sensor {_joined(words[:2])}"
        if second.key in sensors:
            return miswritten(span, f"{message}; there is only {second.key}", second.key)
        if meant := self.report.nearest(second.text, seconds):
            return miswritten(span, f"{message}; did you mean {start}{meant}?", start + meant)
        return Mistake(span, message)

    def _two_words(self, words: Sequence[Token], known: Container[str]) -> Mistake | None:
        for joint in ("_", ""):
            joined = joint.join(word.key for word in words[:2])
            if len(words) > 1 and joined in known:
                self.report.suggested.add(joined)
                return miswritten(words[0].span.to(words[1].span), f"write {joined} as one word", joined)
        return None

    def _other_game(self, words: Sequence[Token]) -> Mistake | None:
        key, own = _joined(words).upper(), self.program.game
        owners = [
            game
            for game in registry.games().values()
            if game is not own
            and (key in game.vocabulary.sensor_named or key in game.vocabulary.command_named)
        ]
        if not owners:
            return None
        # Games share words, and the advice for each should be the same.
        game = max(owners, key=lambda each: len(_all_words(each) & self.report.words))
        span, message = words[0].span.to(words[-1].span), f"{key} belongs to the {game.name} game"
        if "game" in self.program.headers:
            return Mistake(span, f"{message}, but this bot plays {own.name}")
        header = f"game: {game.name}"
        return Mistake(span, f'{message}; add "{header}"', addition(Remedy.ADD_HEADER, header))

    def _unknown(self, what: str, words: Sequence[Token], known: Iterable[str], *otherwise: Fix) -> Mistake:
        text, span = _joined(words), words[0].span.to(words[-1].span)
        message = f"unknown {what} {text}"
        return self.report.guess(span, message, text, known) or Mistake(span, message, *otherwise)


def listing(parameter: Parameter) -> str:
    """Its choices, without their aliases."""
    first_spellings = {value: name for name, value in reversed(list(parameter.choices.items()))}
    return ", ".join(first_spellings[value] for value in sorted(first_spellings))


@cache
def _all_words(game: Game) -> frozenset[str]:
    return frozenset(" ".join([*game.vocabulary.sensor_named, *game.vocabulary.command_named]).split())


def _words(phrase: syntax.Phrase) -> list[Token]:
    return [term.word for term in phrase.terms[:3]]


def _joined(words: Sequence[Token]) -> str:
    return quote(" ".join(word.text for word in words))
