import pytest

pytestmark = pytest.mark.slow


def test_a_restore_waits_until_the_server_is_stopped(either, stock, tmp_path):
    stock(either).run("backup", tmp_path / "copy")
    either.run("delete", "old399")
    with either.serving() as site:
        assert site.total("") == 399
        status, said = either.attempt("restore", tmp_path / "copy", "--replace")
        assert status == 1 and "Stop the server" in said
        assert site.total("") == 399
    assert "Restored 400 documents" in either.run("restore", tmp_path / "copy", "--replace")
