"""docs/operating.md against the product."""

import re

from tests.faults.installations import ROOT, Installation

MANUAL = (ROOT / "docs" / "operating.md").read_text()
VARIABLE = re.compile(r"LEGALSEARCH_[A-Z_]+[A-Z]|DATABASE_URL")


def test_every_setting_is_documented_and_no_other():
    sources = [*ROOT.glob("legalsearch/**/*.py"), *ROOT.glob("dialogue/**/*.py")]
    read = {name for path in sources for name in VARIABLE.findall(path.read_text())}
    assert set(VARIABLE.findall(MANUAL.partition("## Settings")[2])) == read


def test_the_documented_deployment_passes_djangos_checks(tmp_path):
    [address] = re.findall(r"^LEGALSEARCH_URL=(\S+)", MANUAL, re.MULTILINE)
    installation = Installation(tmp_path, LEGALSEARCH_URL=address)
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING")
