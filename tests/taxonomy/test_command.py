import gzip

import pytest
from django.core.management import CommandError, call_command

SPARSE = "5 4 8\n1 2 2 1\n3 1 4 5\n1 1 2 1\n3 2 4 2\n\n"


@pytest.fixture
def cluster(db, tmp_path, capsys):
    def run(text, k=2, name="rows.mat"):
        path = tmp_path / name
        path.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
        call_command("cluster", "--matrix", str(path), "-k", str(k))
        return capsys.readouterr().out.splitlines()

    return run


@pytest.mark.parametrize("name", ["rows.mat", "rows.mat.gz"])
def test_one_number_a_row_even_an_empty_one(cluster, name):
    labels = cluster(SPARSE, name=name)
    assert (len(labels), set(labels)) == (5, {"0", "1"})
    assert labels[0] == labels[2] != labels[1] == labels[3]


def test_a_dense_matrix(cluster):
    assert cluster("3 2\n1 -1\n-2 1\n2 -1.5\n") == ["0", "1", "0"]


@pytest.mark.parametrize(
    ("text", "k", "fault"),
    [
        ("", 1, "line 1 must give"),
        ("2 2 1\n1 1", 1, "announces 2 rows, and 1 follow"),
        ("1 2 5\n1 1", 1, "announces 5 entries"),
        ("1 2 1\n3 1", 1, "line 2 names a column that is not from 1 to 2"),
        ("1 2 2\n1 1 1 1", 1, "twice"),
        ("1 2 1\n1", 1, "without a value"),
        ("1 2 1\n1 many", 1, "not a number"),
        ("1 2 1\n1 nan", 1, "not between"),
        ("1 2\n1", 1, "holds 1 values, not 2"),
        (SPARSE, 6, "from 1 to 5"),
        (SPARSE, 0, "from 1 to 5"),
    ],
)
def test_faults_are_named(cluster, text, k, fault):
    with pytest.raises(CommandError, match=fault):
        cluster(text, k)


def test_a_missing_file(db, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("cluster", "--matrix", str(tmp_path / "none"), "-k", "2")


def test_a_damaged_file_is_named(db, tmp_path):
    (tmp_path / "cut.mat.gz").write_text(SPARSE)
    with pytest.raises(CommandError, match=r"cut\.mat\.gz: it is damaged"):
        call_command("cluster", "--matrix", str(tmp_path / "cut.mat.gz"), "-k", "2")
