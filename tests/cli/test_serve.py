import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

from simcore import terrain
from tests.cli.conftest import COMMAND, posix_only
from tests.server.serving import Client


@posix_only
def test_it_serves_a_folder_on_loopback_until_ctrl_c():
    terrain.save(terrain.load("SMALL"), Path("my dåta", "moor.json"))
    words = ["serve", "--port", "0", "--data", "my dåta", "--allow-host", "Arena.example"]
    with subprocess.Popen(
        [*COMMAND, *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as child:
        try:
            client = Client(
                int(re.search(r"my dåta at http://127\.0\.0\.1:(\d+)", child.stdout.readline())[1])
            )
            listed = client.get("/api/battlefields", Host="arena.example").json
            child.send_signal(signal.SIGINT)
            out, err = child.communicate(timeout=60)
        finally:
            child.kill()
    assert listed[0]["name"] == "moor"
    assert (child.returncode, "Traceback" in err) == (130, False)
    assert "GET /api/battlefields" in out


def test_a_port_that_is_taken_is_named(ringside):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = ringside(f"serve --port {(port := taken.getsockname()[1])}")
    assert ran.status == 1
    assert f"port {port} on 127.0.0.1 is in use" in ran.err


def test_a_missing_folder_or_address_is_refused(ringside):
    assert "cannot serve nowhere: it is not a folder" in ringside("serve --port 0 --data nowhere").err
    assert ringside("serve --port 0 --host", "").status == 2


def test_without_the_extra_it_says_how_to_install_it(ringside, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    ran = ringside("serve --port 0")
    assert ran.status == 1
    assert "pip install '.[serve]'" in ran.err
    assert re.search(r"default: 127\.0\.0\.1.*default: 3001", ringside("serve --help").out, re.DOTALL)
