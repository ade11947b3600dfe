import gzip
import json
import os
import shutil
from xml.etree import ElementTree

import pytest

import simcore
from simcore import terrain
from simcore.terrain import Piece, pictures
from tests.cli.conftest import posix_only
from tests.games.tactics import audits
from tests.server.serving import serving

KEYS = """id timestamp date missionId missionName gameSize turnsCompleted winner totalActions
totalEliminations totalKOs sides tags svgAvailable auditAvailable summaryAvailable"""
RUN, REPORT = "battle-report-my_run", "battle-report-2020-01-02T03-04-05-678Z"
WALLED = terrain.Battlefield(18, 24, [Piece.of("Short Wall", (9, 18))])


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


@pytest.fixture
def stocked(server):
    write(server.data / "runs" / "my run.replay", (audits.SAMPLES / "version-2.replay").read_bytes())
    write(server.data / "battle-reports" / REPORT / "audit.json", audits.small(extra="kept"))
    return server


def ids(server, query=""):
    return [each["id"] for each in server.get(f"/api/battles{query}").json]


def test_runs_and_audits_are_listed_with_the_simulators_fields(stocked):
    run, report = stocked.get("/api/battles").json
    assert (set(run), set(report)) == ({*KEYS.split(), "seed"}, set(KEYS.split()))
    told = {
        **{"id": REPORT, "timestamp": "2020-01-02T03:04:05.678Z", "date": "2020-01-02"},
        **{"gameSize": "VERY_SMALL", "turnsCompleted": 2, "winner": "Not recorded"},
        **{"totalActions": 8, "totalEliminations": 1, "totalKOs": 1},
    }
    assert told.items() <= report.items()
    assert [(side["name"], side["models"], side["bp"]) for side in report["sides"]] == [
        ("Alpha", 2, None),
        ("Bravo", 2, None),
    ]
    with simcore.open_replay(audits.SAMPLES / "version-2.replay") as replay:
        assert (run["id"], run["seed"]) == (RUN, replay.header.seed)
        assert run["turnsCompleted"] == replay.outcome.turns
        assert [side["doctrine"] for side in run["sides"]] == [bot.name for bot in replay.header.bots]
    assert all(side["bp"] > 0 for side in run["sides"])


def test_filters_narrow_the_list(stocked):
    assert ids(stocked, "?winner=not+recorded") == ids(stocked, "?date=2020-01-02") == [REPORT]
    assert ids(stocked, "?mission=qai_11") == ids(stocked, "?mission=Elimination&winner=") == [RUN, REPORT]
    assert ids(stocked, "?gameSize=very_small&date=2020-01-02") == [REPORT]
    assert ids(stocked, "?gameSize=LARGE") == ids(stocked, "?mission=QAI_12") == []
    assert "no size is called HUGE" in stocked.get("/api/battles?gameSize=HUGE").error(400)
    assert "as in 2030-01-02" in stocked.get("/api/battles?date=today").error(400)


def test_a_run_gives_the_audit_and_summary_that_convert_and_summarise_do(stocked, tmp_path):
    simcore.convert(audits.SAMPLES / "version-2.replay", tmp_path / "audit.json")
    assert stocked.get(f"/api/battles/{RUN}/audit").body == (tmp_path / "audit.json").read_bytes()
    summary = simcore.summarise(audits.SAMPLES / "version-2.replay").as_json()
    assert stocked.get("/api/battles/latest/summary").json == summary
    picture = stocked.get(f"/api/battles/{RUN}/svg")
    assert picture.type == "image/svg+xml"
    assert len(ElementTree.fromstring(picture.body)) > 10


def test_an_audit_is_sent_as_it_is_stored_but_unzipped(server):
    text = json.dumps(audits.small(extra="kept"), indent=1).replace("\n", "\r\n")
    write(server.data / "Old.JSON.gz", gzip.compress(text.encode("utf-8-sig")))
    assert server.get("/api/battles/battle-report-Old/audit").json == audits.small(extra="kept")


def test_an_audits_battlefield_is_looked_for_in_the_served_folder_alone(stocked, home):
    terrain.save(WALLED, home / "battlefields" / "field.json")
    assert stocked.get(f"/api/battles/{REPORT}/svg").body.decode() == pictures.svg(WALLED.without(0))
    terrain.save(WALLED, stocked.data / "battlefields" / "field.json")
    assert stocked.get(f"/api/battles/{REPORT}/svg").body.decode() == pictures.svg(WALLED)


def test_other_files_are_left_out_and_say_why(server):
    simcore.play(["headhunter", "headhunter"], max_turns=2).replay.save(server.data / "runs" / "bout.replay")
    terrain.save(WALLED, server.data / "field.json")
    cut = write(server.data / "audits" / "cut.json", json.dumps(audits.small())[:300].encode())
    assert ids(server) == []
    assert "none is the latest" in server.get("/api/battles/latest/audit").error(404)
    assert "a cage match" in server.get("/api/battles/battle-report-bout/audit").error(404)
    cause = server.get("/api/battles/battle-report-cut/summary").error(404)
    assert cause.startswith(f"audits{os.sep}cut.json:1:")
    write(cut, audits.small())
    assert ids(server) == ["battle-report-cut"]


def test_a_namesake_gets_an_id_of_its_own(server):
    os.utime(write(server.data / "runs" / "one.json", audits.small(mark=1)), (1000, 1000))
    write(server.data / "audits" / "one.json", audits.small(mark=2))
    newer, older = ids(server)
    assert older == "battle-report-one"
    assert [server.get(f"/api/battles/{id}/audit").json["mark"] for id in (older, newer)] == [1, 2]


@pytest.mark.parametrize("part", ["audit", "svg", "summary"])
def test_an_id_is_never_a_path(stocked, part):
    outside = write(stocked.data.parent / "outside.json", audits.small())
    absolute = str(outside.with_suffix("")).replace(os.sep, "%2F")
    for id in (
        "nothing",
        "outside",
        "..%2Foutside",
        "../outside",
        "..%5Coutside",
        absolute,
        "%00",
        "x" * 5000,
    ):
        for prefix in ("", "battle-report-"):
            assert stocked.get(f"/api/battles/{prefix}{id}/{part}").error(404)


@posix_only
def test_no_link_leads_out_of_the_data_folder(stocked, tmp_path):
    write(tmp_path / "outside" / "secret.json", audits.small())
    terrain.save(WALLED, tmp_path / "outside" / "field.json")
    (stocked.data / "audits").symlink_to(tmp_path / "outside")
    (stocked.data / "secret.json").symlink_to(tmp_path / "outside" / "secret.json")
    (stocked.data / "battle-reports" / REPORT / "field.json").symlink_to(tmp_path / "outside" / "field.json")
    os.mkfifo(stocked.data / "pipe.json")
    assert ids(stocked) == [RUN, REPORT]
    assert stocked.get("/api/battles/battle-report-secret/audit").error(404)
    assert stocked.get(f"/api/battles/{REPORT}/svg").body.decode() == pictures.svg(WALLED.without(0))
    assert {each["source"] for each in stocked.get("/api/battlefields").json} == {"bundled"}


@audits.needs_foreign
def test_a_folder_of_the_simulators_own_files_is_served(tmp_path):
    with serving(shutil.copytree(audits.FOREIGN, tmp_path / "theirs")) as server:
        listed = {each["id"]: each["totalActions"] for each in server.get("/api/battles").json}
        assert listed == {"battle-report-audit-open-field": 57, "battle-report-audit-scrub": 62}
        assert [each["source"] for each in server.get("/api/battlefields").json].count("bundled") == 5
        assert len(server.get("/api/battlefields").json) == 10
