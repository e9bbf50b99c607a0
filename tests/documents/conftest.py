import io

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def run(library):
    """Runs a command, and gives everything it said. `fails` says whether it should."""

    def ran(*words, fails=False):
        said = io.StringIO()
        try:
            call_command(*map(str, words), stdout=said, stderr=said)
        except CommandError as error:
            assert fails, f"{said.getvalue()}{error}"
            return said.getvalue() + str(error)
        assert not fails, said.getvalue()
        return said.getvalue()

    return ran


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return written
