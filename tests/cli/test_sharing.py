import base64
import io
import os
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import simcore
from simcore import folders, registry
from simcore.errors import RingsideError
from simcore.replay.summary import summarise
from tests.cli.conftest import COMMAND
from workbench import system
from workbench.sharing.charts import pin_rows
from workbench.sharing.pace import FIRST_MS, LAST_MS, PICTURE_MS, Pace
from workbench.sharing.style import Style
from workbench.sharing.writing import share

NAME = "=<b x='1'>\"A\"\t& {{7}}"
COMMENT = "# </pre><script>alert(1)</script>\t&lt; <img src=x>"
HOSTILE = f"name: {NAME}\n{COMMENT}\nIF SELF DOWN THEN STAND\nPLOT far = DISTANCE\nADVANCE\n"
AUDIT = Path(__file__).parent.parent / "games" / "tactics" / "samples" / "audit-1.0.json.gz"


class Page(HTMLParser):
    """Each element, as its tag, its attributes and all the text inside it."""

    def __init__(self, path):
        super().__init__()
        self.source, self.elements, self._open = Path(path).read_text(encoding="utf-8"), [], []
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, "text": "", **dict(attributes)})
        if tag not in ("meta", "link", "img", "source"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for element in self._open:
            element["text"] += data

    def all(self, tag):
        return [each for each in self.elements if each["tag"] == tag]

    def texts(self, tag):
        return [each["text"].strip() for each in self.all(tag)]

    def check_that_it_stands_alone(self):
        addresses = [each[key] for each in self.elements for key in ("src", "srcset", "href") if key in each]
        assert all(address.startswith(("data:", "#")) for address in addresses)
        assert {each[1:] for each in addresses if each[0] == "#"} <= {
            each.get("id") for each in self.elements
        }
        assert not self.all("script") and "url(" not in self.source and "@import" not in self.source


def pixels(image):
    return np.array(image.convert("RGB"), int)


def embedded(address):
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_a_gif_keeps_the_games_pace_and_runs_between_the_stills_of_its_ends(ringside, game):
    replay = simcore.play(game.opening).replay
    replay.save("match.replay")
    first = len(replay) // 2
    last = first + max(round(0.3 / replay.frame_seconds), 1 + bool(game.turn_taking))
    assert ringside(f"convert match.replay a.GIF --frames {first}..{last} --width 360") == (0, "", "")
    with Image.open("a.GIF") as gif:
        assert (gif.info["loop"], gif.width) == (0, 360)
        pictures, lengths = zip(
            *((pixels(each), each.info["duration"]) for each in ImageSequence.Iterator(gif)), strict=True
        )
    seconds = Pace(replay).seconds(range(first, last + 1), 1)
    assert game.turn_taking or seconds == pytest.approx((last - first) * replay.frame_seconds)
    assert sum(lengths) - FIRST_MS - LAST_MS == pytest.approx(1000 * seconds, abs=PICTURE_MS / 2)
    assert len(pictures) > 5
    for picture, other, frame in ((pictures[0], pictures[-1], first), (pictures[-1], pictures[0], last)):
        ringside(f"convert match.replay a.png --frames {frame} --width 360")
        still = pixels(Image.open("a.png"))
        assert (abs(picture - still) > 32).mean() < 0.001 < (abs(other - still) > 32).mean()


def test_the_options_change_the_picture(ringside):
    def picture(options):
        assert ringside(f"convert bout.replay a.png --frames 20 --width 400 {options}").status == 0
        return pixels(Image.open("a.png"))

    usual, bare = picture(""), picture("--hide all")
    assert usual.shape[1] == 400 and usual.mean() < 80 and picture("--theme LIGHT").mean() > 180
    assert (picture("--hide CROWD") != usual).any()
    assert (picture("--show crowd --hide all") != bare).any()
    assert (picture("--hide commands,hits --hide crowd,trails,mark") == bare).all()
    ringside("convert bout.replay quick.gif --frames 0..8 --speed 16 --width 320")
    with Image.open("quick.gif") as gif:
        assert gif.n_frames == 1 + round(simcore.open_replay("bout.replay").frame_seconds * 500 / PICTURE_MS)


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_a_report_has_the_summary_pictures_plots_and_bots(ringside, game):
    replay = simcore.play(game.opening).replay
    replay.save("match.replay")
    assert ringside("convert match.replay a.html --theme dark --width 320") == (0, "", "")
    page, summary = Page("a.html"), summarise(replay)
    page.check_that_it_stands_alone()
    assert page.texts("h1") == [replay.title] and page.texts("dd") == list(summary.figures.values())
    assert {summary.paragraph, replay.verdict, *(each.description for each in summary.moments)} <= set(
        page.texts("p")
    )
    assert len({each["src"] for each in page.all("img")}) >= len({each.frame for each in summary.moments}) > 1
    assert embedded(page.all("img")[0]["src"]).width == 320
    assert len(page.all("svg")) >= len(game.default_plots)
    assert set(page.texts("pre")) == {bot.text.strip() for bot in replay.header.bots}


def test_hostile_names_and_comments_stay_text(ringside):
    Path("odd.cfos").write_text(HOSTILE.replace("ADVANCE", "ADVANCE  # \x1b"))
    for ending in ("html", "svg"):
        assert ringside(f"run odd.cfos headhunter --max-turns 3 --no-record --out a.{ending}").status == 0
    assert ringside("tournament odd.cfos headhunter --max-turns 3 --out b.html --theme dark").status == 0
    assert not folders.runs().exists()
    name = simcore.load_bot("odd.cfos").name
    for page in (Page("a.html"), Page("b.html")):
        page.check_that_it_stands_alone()
        assert name in page.texts("b") and not any("x" in each for each in page.elements)
        assert COMMENT in page.texts("code") and "\x1b" not in page.source
    drawing = ElementTree.parse("a.svg")
    assert name.replace("\t", " ") in [(each.text or "").strip() for each in drawing.iter()]
    assert drawing.find("{*}title").text.startswith("=<b x='1'>")


def test_a_report_follows_its_readers_theme_and_counts_the_lines_that_acted(ringside):
    Path("odd.cfos").write_text(HOSTILE)
    ringside("run odd.cfos idle.cfos --max-turns 4 --out a.html")
    page = Page("a.html")
    (light,), (dark,) = page.all("img")[:1], page.all("source")[:1]
    assert pixels(embedded(dark["srcset"])).mean() < 80 < 180 < pixels(embedded(light["src"])).mean()
    counts = {each["text"].strip(): each.get("data-fired") for each in page.all("code")}
    assert (counts["ADVANCE"], counts["IF SELF DOWN THEN STAND"]) == ("2×", None)  # It and PLOT take turns.
    assert "Far" in page.texts("b")  # The bot's own plot.


def test_an_imported_recording_has_a_report_without_bots(ringside):
    assert (
        ringside("convert", str(AUDIT), "a.html", "--theme=light", "--width=320", "--frames=..5").status == 0
    )
    page = Page("a.html")
    assert page.all("img") and not page.all("pre") and "frames 0 to 5" in page.texts("li")


def test_a_tournaments_report_agrees_with_its_table(ringside):
    bots = ["limb_breaker", "headhunter", "cross_guard", "idle.cfos"]
    ran = ringside("tournament --rounds 5 --theme light --out t.html", *bots)
    page, table = Page("t.html"), simcore.tournament(bots, rounds=5)
    page.check_that_it_stands_alone()
    ranked = sorted(ran.rows, key=lambda row: -float(row["rating"]))
    lines = [" ".join(text.split()) for text in page.texts("tr")]
    for rank, row in enumerate(ranked, 1):
        assert lines[rank].startswith(f"{rank} {row['program']} {float(row['rating']):.0f} ±")
        others = [each["program"] for each in ranked if each is not row]
        scores = " ".join(f"{table.record(row['program'], other).score:.0f}" for other in others)
        assert lines[len(bots) + 1 + rank] == f"{rank} {row['program']} {scores}"
    assert len({each["src"] for each in page.all("img")}) >= 3 and len(page.all("pre")) == len(bots)
    quickest = table.matches(ranked[0]["program"], ranked[1]["program"], "win")[0]
    assert f"seed {quickest.seed}" in page.texts("figcaption")[0]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("convert bout.replay kept.gif --speed 0.05", 1, "at most 5 minutes"),
        ("convert bout.replay kept.gif --speed nan", 1, "the speed must be from"),
        ("convert bout.replay kept.gif --width 2000", 1, "from 320 to 1,440, not 2000"),
        ("convert bout.replay kept.gif --frames 50", 1, "has frames 0 to 49, not 50\n"),
        ("convert bout.replay kept.html --show fog", 1, 'no overlay "fog"; it has Commands,'),
        ("convert bout.replay kept.html --speed 2", 2, "only for .gif"),
        ("convert bout.replay a.csv --theme dark", 2, "only for .png"),
        ("convert bout.replay a.jpg", 1, "in .png, .svg, .gif or .html"),
        ("tournament idle.cfos headhunter --out kept.gif", 1, "must end in .html"),
    ],
)
def test_a_mistake_gets_one_message_and_overwrites_nothing(ringside, words, status, message):
    kept = [Path("kept.gif"), Path("kept.html")]
    for path in kept:
        path.write_text("mine")
    ran = ringside(words)
    assert (ran.status, ran.out) == (status, "") and message in ran.err
    assert {path.read_text() for path in kept} == {"mine"}


def test_cancelling_a_gif_leaves_the_folder_as_it_was(folder):
    def cancel(done):
        if done > 0.7:
            raise RingsideError("cancelled")

    before = set(folder.iterdir())
    with pytest.raises(RingsideError, match="cancelled"):
        share(simcore.open_replay("bout.replay"), "a.gif", range(3), Style(width=320), cancel)
    assert set(folder.iterdir()) == before


def test_missing_system_libraries_are_named(ringside, monkeypatch):
    monkeypatch.setattr(system, "missing_libraries", lambda on_screen: [system.FOR_ANY_WINDOW[0]])
    ran = ringside("convert bout.replay a.png")
    assert ran.status == 1 and " ".join(system.install_command([system.FOR_ANY_WINDOW[0]])) in ran.err


def test_a_gauntlets_cross_table_has_one_column(ringside):
    ringside(
        "tournament idle.cfos headhunter limb_breaker --gauntlet --max-turns 2 --theme dark --out t.html"
    )
    page = Page("t.html")
    assert f"Against {simcore.load_bot('idle.cfos').name}" in page.texts("th")
    assert sum("title" in each for each in page.all("td")) == 2


def test_no_display_is_needed():
    kept = {
        name: value for name, value in os.environ.items() if not name.endswith(("DISPLAY", "QPA_PLATFORM"))
    }
    ran = subprocess.run([*COMMAND, "convert", "bout.replay", "a.png"], env=kept, capture_output=True)
    assert (ran.returncode, ran.stderr, Image.open("a.png").width) == (0, b"", 1440)


def test_pins_that_would_overlap_are_stacked():
    assert pin_rows([10, 11, 12, 14.5, 50, 100, 100], 4) == [0, 1, 2, 0, 0, 0, 1]
