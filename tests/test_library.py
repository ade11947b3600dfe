import pytest

from simcore import folders, registry
from simcore.errors import RingsideError
from simcore.lang.bot import BotError
from simcore.library import bots_in, bundled_bots, find_bot, load_bot
from tests import toy_game


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(path, text="JAB\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["limb_breaker", "LIMB_BREAKER", "Limb Breaker", "limb-breaker"])
def test_a_bundled_bot_is_found_by_name(name):
    assert find_bot(name) == bundled_bots(registry.default_game())["limb_breaker"]


def test_a_file_comes_first_then_a_bundled_bot_then_the_users(tmp_path):
    own = write(folders.bots() / "Mine.CFOS")
    write(folders.bots() / "headhunter.cfos")
    assert find_bot("mine") == own
    assert find_bot("headhunter") == bundled_bots(registry.default_game())["headhunter"]
    here = write(tmp_path / "headhunter")
    assert find_bot("headhunter").resolve() == here.resolve()


def test_an_unknown_name_gets_a_guess_or_the_list():
    with pytest.raises(RingsideError, match=r"called hedhunter; did you mean headhunter\?"):
        find_bot("hedhunter")
    with pytest.raises(RingsideError, match=r"called zzz; the bots known by name are .*headhunter"):
        find_bot("zzz")


def test_a_game_with_no_bots_lists_none():
    with registry.registered(toy_game.GAME), pytest.raises(RingsideError, match=r"is called headhunter$"):
        find_bot("headhunter", "toy")


@pytest.mark.parametrize("name", ["", "???", "x" * 5000])
def test_nonsense_finds_no_bot(name):
    write(folders.bots() / "bot.cfos")
    with pytest.raises(RingsideError, match="no file or bundled bot"):
        find_bot(name)


@pytest.mark.parametrize("reference", ["headhunter.cfos", "bots/headhunter", "."])
def test_a_path_is_never_taken_for_a_name(reference):
    with pytest.raises(RingsideError, match="cannot read"):
        load_bot(reference)


def test_a_folder_lists_only_its_bot_files(tmp_path):
    bots = [write(tmp_path / "a.cfos"), write(tmp_path / "b.CFOS")]
    write(tmp_path / "notes.txt")
    write(tmp_path / "old.cfos" / "c.cfos")
    assert bots_in(tmp_path) == bots
    assert bots_in(tmp_path / "missing") == bots_in(bots[0]) == []


def test_a_loaded_bot_is_named_after_its_file(tmp_path):
    bot = load_bot(write(tmp_path / "deep" / "jab.cfos"))
    assert (bot.name, bot.file, bot.text, bot.game.name) == ("jab.cfos", "jab.cfos", "JAB\n", "cage")


def test_errors_name_the_whole_path(tmp_path):
    path = write(tmp_path / "deep" / "jab.cfos", "STAND\nJBA\n")
    with pytest.raises(BotError) as raised:
        load_bot(path)
    assert str(raised.value) == f"{path}:2:1: error: unknown command JBA; did you mean JAB?"
