"""The text of a CageFightingAI run log, as frames of lines of `key=value` fields."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from simcore.errors import RingsideError, explained

FIRST_LINE = ["cfa", "run", "log"]
LARGEST_LOG_MB = 100
"""Twice the log of a bout that lasts the whole hour."""
LONGEST_LINE = 65_536
MOST_CAPSULES = 64
LARGEST_NUMBER = 2**32 - 1
LONGEST_QUOTE = 40

_HEADER_KEYS = {"log_version", "seed", "turn_limit", "left_name", "right_name", "left_path", "right_path"}
_SCENE_LINES = {"arena", "commands", "crowd"}
_ROBOT_LINES = {"integrity", "body", "guard", "strike", "down", "detach", "capsules"}
_ABSENT = {"", "-", "NONE"}
SIDES = ("left", "right")


class LogError(Exception):
    """What is wrong, and on which line. The reader adds the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"{line}: {cause}")


class Line:
    """Its fields, read by key. Of a key that repeats, `occurrence` chooses which."""

    def __init__(self, number: int, text: str) -> None:
        self.number = number
        self._words = text.split()
        self._places: dict[str, list[int]] = {}
        for place, word in enumerate(self._words):
            self._places.setdefault(word.partition("=")[0].lower() if "=" in word else "", []).append(place)

    def word(self, key: str, occurrence: int = 0) -> str:
        return self._words[self._place(key, occurrence)].partition("=")[2]

    def name(self, key: str, occurrence: int = 0) -> str | None:
        """In capitals; None where the log says that there is none."""
        word = self.word(key, occurrence).upper()
        return None if word in _ABSENT else word

    def rest(self, key: str) -> str:
        """A value that runs to the end of the line."""
        return " ".join(self._words[self._place(key, 0) :]).partition("=")[2].strip()

    def whole(self, key: str, low: int = -LARGEST_NUMBER, high: int = LARGEST_NUMBER) -> int:
        (value,) = self.wholes(key, 1, low, high)
        return value

    def flag(self, key: str) -> bool:
        return self.whole(key, 0, 1) == 1

    def wholes(
        self, key: str, count: int, low: int = -LARGEST_NUMBER, high: int = LARGEST_NUMBER
    ) -> list[int]:
        """Written as `a/b`."""
        wanted = "a whole number" if count == 1 else f"{count} whole numbers split by /"
        try:
            values = [int(part) for part in self.word(key).split("/")]
        except ValueError:
            raise self.wrong(key, wanted) from None
        if len(values) != count:
            raise self.wrong(key, wanted)
        if not low <= min(values) <= max(values) <= high:
            raise self.wrong(key, f"from {low:,} to {high:,}")
        return values

    def real(self, key: str) -> float:
        (value,) = self.reals(key, 1)
        return value

    def reals(self, key: str, count: int) -> list[float]:
        """Written as `(x,y)`."""
        try:
            values = [float(part) for part in self.word(key).strip("()").split(",")]
        except ValueError:
            values = []
        if len(values) != count or not math.hypot(*values) <= LARGEST_NUMBER:
            example = ",".join(["0.250"] * count)
            raise self.wrong(
                key, f"a number such as {example}" if count == 1 else f"a point such as ({example})"
            )
        return values

    def wrong(self, key: str, wanted: str, occurrence: int = 0) -> LogError:
        return LogError(
            self.number, f'{key} must be {wanted}, not "{self.word(key, occurrence)[:LONGEST_QUOTE]}"'
        )

    def _place(self, key: str, occurrence: int) -> int:
        try:
            return self._places[key][occurrence]
        except LookupError:
            raise LogError(self.number, f"this line has no {'second ' * occurrence}{key}=") from None


@dataclass
class Section:
    """Lines by their first word. They stay text until asked for: a frame cut short may hold anything."""

    start: int
    title: str
    lines: dict[str, tuple[int, str]] = field(default_factory=dict)
    capsules: list[tuple[int, str]] = field(default_factory=list)

    def __getitem__(self, word: str) -> Line:
        if word not in self.lines:
            raise LogError(self.start, f'the {self.title} that starts here has no "{word}" line')
        return Line(*self.lines[word])

    def add(self, word: str, number: int, text: str) -> None:
        if word in self.lines:
            earlier = self.lines[word][0]
            raise LogError(number, f'this {self.title} already has its "{word}" line, on line {earlier}')
        self.lines[word] = number, text


@dataclass
class Frame:
    opening: Line
    scene: Section
    robots: dict[str, Section] = field(default_factory=dict)
    commentary: str = ""

    def robot(self, unit: int) -> Section:
        if SIDES[unit] not in self.robots:
            raise LogError(self.scene.start, f'the frame that starts here has no "{SIDES[unit]}" line')
        return self.robots[SIDES[unit]]

    def add(self, word: str, number: int, text: str) -> None:
        if word in _SCENE_LINES:
            self.scene.add(word, number, text)
        elif word in SIDES:
            self.scene.add(word, number, text)
            self.robots[word] = Section(number, "robot")
        elif self.robots:
            robot = next(reversed(self.robots.values()))
            if word in _ROBOT_LINES:
                robot.add(word, number, text)
            elif word.startswith("capsule["):
                if len(robot.capsules) == MOST_CAPSULES:
                    raise LogError(number, f"a robot may have at most {MOST_CAPSULES} capsules")
                robot.capsules.append((number, text))


class LogText:
    def __init__(self, path: Path) -> None:
        most = LARGEST_LOG_MB * 1_000_000
        with explained("read", path), path.open("rb") as file:
            too_large = path.stat().st_size > most or len(data := file.read(most + 1)) > most
        if too_large:
            raise RingsideError(f"{path} is too large: a run log may be at most {LARGEST_LOG_MB} MB")
        self._data = data

    def header(self) -> Section:
        lines = self._lines()
        number, _, text = next(lines, (1, "", ""))
        if text.lower().split() != FIRST_LINE:
            raise LogError(number, 'a run log starts with the line "CFA run log"')
        header = Section(number, "header")
        for number, word, text in lines:
            if _opens_frame(word, text):
                break
            key, _, value = text.partition("=")
            if (key := key.strip().lower()) in _HEADER_KEYS:
                header.add(key, number, f"{key}={value.strip()}")
        return header

    def frames(self) -> Iterator[Frame]:
        """Those that are whole. A frame is closed by its `event` line."""
        frame = None
        for number, word, text in self._lines():
            if word == "event":
                if frame is None:
                    raise LogError(
                        number, 'this "event" line has no frame: a line with turn= must come first'
                    )
                frame.commentary = " ".join(text.split()[1:])
                yield frame
                frame = None
            elif _opens_frame(word, text):
                if frame is not None:
                    raise LogError(frame.scene.start, 'the frame that starts here has no "event" line')
                frame = Frame(Line(number, text), Section(number, "frame"))
            elif frame is not None:
                frame.add(word, number, text)

    def _lines(self) -> Iterator[tuple[int, str, str]]:
        """The number, first word and text of each line that is whole and not blank."""
        # CageFightingAI cuts long names by bytes, so even a sound log may hold half a character.
        file = io.TextIOWrapper(io.BytesIO(self._data), encoding="utf-8-sig", errors="replace")
        for number, text in enumerate(file, 1):
            if text.isspace() or not text.endswith("\n"):
                continue
            if len(text) > LONGEST_LINE:
                raise LogError(number, f"a line may have at most {LONGEST_LINE:,} characters")
            word = text.split(maxsplit=1)[0].lower()
            if word == "crash_signal":
                return
            yield number, word, text


def _opens_frame(word: str, text: str) -> bool:
    words = text.split(maxsplit=1)
    return len(words) > 1 and words[1][:5].lower() == "turn=" and "=" not in word
