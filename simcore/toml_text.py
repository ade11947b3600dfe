"""For editing a user's TOML, so that its comments and spelling stay."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit


def parsed(text: str) -> Any:
    """A key that is added must not join the last line."""
    return tomlkit.parse(text if text.endswith("\n") or not text else f"{text}\n")


def as_spelt(table: Iterable[str], name: str) -> str:
    """That key, in the letter case that the table has it in."""
    return next((str(key) for key in table if key.lower() == name), name)


def inline_table(keys: Mapping[str, Any]) -> Any:
    pairs = (
        f"{tomlkit.key(key).as_string()} = {tomlkit.item(value).as_string()}" for key, value in keys.items()
    )
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")
