"""What `check` does with a file that is no bot. Its mistakes are raised, and its warnings returned."""

from contextlib import suppress
from pathlib import Path

from simcore import registry, scenario
from simcore.errors import RingsideError
from simcore.game import Game
from simcore.variations import game_of_scenario, telling_keys

_FIELD_KEY = "dimensions"


def warnings_about(file: str, game: str | None) -> list[str] | None:
    """None for a bot, which is any file whose ending says nothing else."""
    name = file.lower().removesuffix(".gz")
    if name.endswith(scenario.ENDING):
        return _of_scenario(scenario.load_scenario(file, game or registry.default_game().name), game)
    foreign = (each.ending for played in registry.games().values() for each in played.foreign)
    return _of_recording_or_field(Path(file)) if name.endswith((".replay", *foreign)) else None


def _of_scenario(found: scenario.Scenario, game: str | None) -> list[str]:
    if game is None and not any((keys := telling_keys(found.text)).values()):
        for each in keys:
            with suppress(RingsideError):
                told = f"no key tells which game it is for; it is valid for {each.name}"
                return [told, *_as_played(found, each)]
    return _as_played(found, registry.game_named(game) if game else game_of_scenario(found.text))


def _as_played(found: scenario.Scenario, game: Game) -> list[str]:
    game.plan(game.scenario(found))
    return list(game.scenarios.warnings(found)) if game.scenarios and game.scenarios.warnings else []


def _of_recording_or_field(path: Path) -> list[str]:
    from simcore.replay.json_files import first_key
    from simcore.replay.opening import distrusting, foreign_formats, open_replay

    keys = [_FIELD_KEY, *(key for each in foreign_formats() for key in each.keys)]
    if path.name.lower().endswith((".json", ".gz")) and first_key(path, keys) == _FIELD_KEY:
        from simcore.terrain.reading import load

        return list(load(path).warnings)
    with distrusting(path), open_replay(path) as replay:
        replay.verify()
        cut = [] if replay.finished else [f"it is unfinished, and stops after frame {len(replay) - 1}"]
        return [*replay.notes, *cut]
