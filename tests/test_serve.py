"""`serve` as a newcomer runs it: a real process, on an empty home."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def test_serve_sets_up_an_empty_home_and_offers_the_sample(tmp_path):
    environment = {"PATH": os.environ["PATH"], "LEGALSEARCH_HOME": str(tmp_path / "new" / "home")}
    installed = os.environ.get("LEGALSEARCH_TEST_INSTALLED")  # CI installs the wheel.
    serve = [*([installed] if installed else MANAGE), "serve", "--port", "0"]
    with subprocess.Popen(
        serve, env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address, setup = (re.search(r"http\S+", server.stdout.readline())[0] for _ in range(2))
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert "Fictional sample" in client.get("/").text
                assert client.get("/static/legalsearch.css").status_code == 200
                assert client.get("/api/search", params={"q": "contract"}).json()["total"] > 10
                assert "Pesquisar" in client.get("/", headers={"Accept-Language": "pt"}).text
                assert "Create the administrator" in client.get(setup).text
            port = str(httpx.URL(address).port)
            second = subprocess.run(
                [*MANAGE, "serve", "--port", port], env=environment, capture_output=True, text=True
            )
            assert second.returncode == 1
            assert "Choose another with --port" in second.stderr
        finally:
            server.terminate()
    assert server.returncode == 0
