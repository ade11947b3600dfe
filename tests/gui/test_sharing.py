from PIL import Image
from PySide6.QtWidgets import QApplication

from tests.cli.test_sharing import Page, pixels


def test_the_loop_becomes_a_gif_and_the_match_and_a_tournament_become_reports(user, tmp_path):
    user.playhead.set_loop(4, 6)
    user.menu("export_gif")
    dialog = user.dialog
    assert dialog.frames == range(4, 7)
    dialog.first.setValue(9)
    assert not dialog.export.isEnabled() and "after the last" in dialog.note.text()
    dialog.first.setValue(5)
    dialog.size_choice.setCurrentText("360 pixels")
    dialog.theme.setCurrentText("Light")
    with user.answering(tmp_path / "clip"):
        user.click(dialog.export)
    with Image.open(tmp_path / "clip.gif") as gif:
        assert gif.width == 360 and gif.n_frames > 5 and pixels(gif).mean() > 180
    assert user.notice == f"Saved {tmp_path / 'clip.gif'}" and QApplication.activeModalWidget() is None

    user.workspace.change(max_turns=3)
    user.settle()
    with user.answering(tmp_path / "match.txt"):
        user.menu("export_report")
    assert "must end in .html" in user.notice
    with user.answering(tmp_path / "match"):
        user.menu("export_report")
    assert Page(tmp_path / "match.html").texts("h1") == [user.replay.title]

    user.menu("lab")
    tab = user.window.pages.lab.tournament
    assert not tab.export.isVisible()
    tab.rounds.setValue(2)
    user.click(tab.start)
    with user.answering(tmp_path / "table"):
        user.click(tab.export)
    assert set(tab.standings.table.labels) <= set(Page(tmp_path / "table.html").texts("a"))
