"""Bad input gets one clear message, and loses nothing."""

import pytest
from PySide6.QtWidgets import QMessageBox

import simcore
from simcore import folders
from simcore.replay import runs
from workbench.gui.state.workspace import Tone

Button = QMessageBox.StandardButton


@pytest.fixture
def heard(user):
    """Every error that the window gives, from the moment that it holds unsaved text."""
    user.rewrite_line("IF SELF DOWN", "IF SELF DOWN THEN STAND # precious")
    errors = []
    user.workspace.noticed.connect(lambda text, tone: errors.append(text) if tone is Tone.ERROR else None)
    yield errors
    assert "# precious" in user.code.toPlainText()


@pytest.fixture(scope="module")
def long_replay(tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "long.replay"
    simcore.play([simcore.compile_bot("CIRCLE_L\nSTAND")] * 2, max_turns=3500).replay.save(path)
    return path.read_bytes()


def open_file(user, path):
    with user.answering(path):
        user.press("Ctrl+O")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("photo.cfos", b"\x89PNG\r\n\x1a\n\0\0", "not UTF-8"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0", "is not a replay"),
        ("empty.replay", b"", "is empty"),
        ("huge.cfos", b"GUARD\n" * 200_000, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_bot_or_replay(user, heard, tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    before = user.replay
    open_file(user, tmp_path / name)
    assert heard == [user.notice] and name in user.notice and words in user.notice
    assert user.replay is before


def test_a_bot_that_has_gone_from_the_list(user, heard):
    folders.bots().mkdir(parents=True)
    (folders.bots() / "gone.cfos").write_text("GUARD")
    user.workspace.files_changed.emit()
    (folders.bots() / "gone.cfos").unlink()
    user.click_bot("gone.cfos")
    assert heard == [f"cannot read {folders.bots() / 'gone.cfos'}: no such file or directory"]


def test_a_damaged_replay(user, heard, tmp_path, long_replay):
    middle = len(long_replay) // 2
    (tmp_path / "bad.replay").write_bytes(long_replay[:middle] + b"rubbish!" + long_replay[middle + 8 :])
    before = user.replay
    open_file(user, tmp_path / "bad.replay")
    assert len(heard) == 1 and "bad.replay is damaged" in heard[0]
    assert user.replay is before


def test_a_cut_replay_opens_as_unfinished_with_its_crash_note(launch, tmp_path, long_replay):
    path = tmp_path / "cut.replay"
    path.write_bytes(long_replay[: len(long_replay) * 3 // 4])
    runs.note_of(path).write_text("The recording stopped: no space left on device\n")
    user = launch(path)
    assert "unfinished" in user.notice and "no space left" in user.notice
    user.press("End")
    assert user.playhead.frame in (999, 1999, 2999)
    assert user.window.timeline.readout.result.startswith("Unfinished")


def test_starting_on_a_damaged_replay_still_shows_a_fight(launch, tmp_path):
    (tmp_path / "bad.replay").write_bytes(b"ARROW1\0\0nonsense")
    user = launch(tmp_path / "bad.replay")
    assert "bad.replay" in user.notice
    assert user.replay.finished and user.code.toPlainText().startswith("name: Headhunter")


def test_a_replay_that_is_overwritten_while_it_is_open(launch, tmp_path, long_replay):
    path = tmp_path / "long.replay"
    path.write_bytes(long_replay)
    user = launch(path)
    user.press("Home")
    with path.open("r+b") as file:
        file.write(bytes(len(long_replay)))
    user.scrub(1500)
    user.window.grab()
    assert "long.replay is damaged" in user.notice


def test_an_unwritable_bots_folder(user, heard, home, tmp_path):
    home.mkdir(exist_ok=True)
    folders.bots().write_text("a file in the folder's place")
    user.press("Ctrl+S")
    assert len(heard) == 1 and str(folders.bots()) in heard[0]
    with user.answering(Button.Save):
        user.press("Ctrl+Q")
    assert user.window.isVisible() and user.code.bot.dirty
    with user.answering(tmp_path / "rescued.cfos"):
        user.press("Ctrl+Shift+S")
    assert "# precious" in (tmp_path / "rescued.cfos").read_text()


def test_an_unwritable_runs_folder_still_shows_the_match(user, heard, home):
    home.mkdir(exist_ok=True)
    folders.runs().write_text("a file in the folder's place")
    user.press("F5")
    assert len(heard) == 1 and str(folders.runs()) in heard[0]
    assert user.playhead.playing and user.workspace.stale is None


def test_running_a_bad_program(user, heard):
    line = user.rewrite_line("IF OPP DOWN THEN", "IF OPP DOWN THEN")
    user.press("F5")
    assert heard == [f"my_headhunter.cfos has an error on line {line}"]
    assert not runs.list_runs()


def test_a_seed_that_is_too_large(user, heard):
    user.click(user.window.matchup_bar.seed)
    user.press("Ctrl+A")
    user.type("9999999999\n")
    assert len(heard) == 1 and "4,294,967,295" in heard[0]
    assert user.window.matchup_bar.seed.text() == "42"
