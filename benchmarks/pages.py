"""The time of every kind of page, API call and command, on one library."""

import subprocess
import sys
from pathlib import Path

from benchmarks import harness

TOPICS = {
    "sample": ("pensions", "drowning"),
    "eurlex": ("state aid", "steel"),
    "scotus": ("probable cause", "automobile"),
}


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("library", choices=TOPICS)
    options = parser.parse_args()
    if harness.open_library(options.home):
        from legalsearch.sample import install

        loaders = {"eurlex": harness.load_eurlex, "scotus": harness.load_scotus}
        loaders.get(options.library, lambda data: install.offer())(options.data)
    topic, follow_up = TOPICS[options.library]
    timed = [*requests(topic, follow_up), *commands(topic, follow_up)]
    rows = ([name, round(harness.milliseconds(work, 5))] for name, work in timed)
    harness.print_table(["What", "Milliseconds"], rows)


def requests(topic: str, follow_up: str):
    from django.contrib.auth.models import User
    from django.test import Client

    from dialogue.payload import literal_turn
    from legalsearch.index.view import view_of_everything

    client = Client(headers={"host": "localhost"})
    client.force_login(
        User.objects.get_or_create(username="benchmark", is_staff=True, is_superuser=True)[0]
    )
    turn = literal_turn(view_of_everything(), topic)
    card, group = turn.results[0].card, turn.columns[0].groups[0]
    concept, text = group.tree.term[1:], turn.view.arrays.field_text(card.row, "text")[:5000]
    step = client.get("/search/", {"q": topic})["Location"]

    def call(path, form=None, **parameters):
        def work():
            send = client.post if form else client.get
            response = send(path, form or parameters, follow=True)
            assert response.status_code == 200, (path, response.status_code)
            response.getvalue()

        return work

    yield "Start screen", call("/")
    yield "Completions", call("/completions/", q=topic[:4])
    yield "First question, to its page", call("/search/", q=topic)
    yield "Follow-up, to its page", call(step, {"q": follow_up})
    yield "Click on a group, to its page", call(step, {"choose": group.choice})
    yield "The whole library, scattered", call("/search/")
    yield "Typical titles", call(f"{step}typical/", choice=group.choice)
    yield "Why this?", call(f"{step}why/{card.row}/")
    yield "Reader", call(card.url, step=step.split("/")[2])
    yield "Export of all hits", call(f"{step}hits.csv")
    yield "My research", call("/my/")
    yield "Thesaurus", call("/thesaurus/")
    yield "A concept", call(f"/thesaurus/{concept}/")
    yield "Descriptors for a pasted text", call("/suggest/", {"text": text})
    yield "`/api/search`", call("/api/search", q=topic)
    yield "`/api/search`, every hit", call("/api/search", q=topic, limit=0)
    for name, path in [
        ("home", ""),
        ("tree", "thesaurus/concept/"),
        ("a concept", f"thesaurus/concept/{concept}/change/"),
        ("candidates", "thesaurus/concept/candidates/"),
        ("untagged report", "thesaurus/concept/reports/untagged/"),
        ("usage report", "thesaurus/concept/reports/usage/"),
        ("collections", "documents/collection/"),
        ("documents", "documents/document/"),
        ("a document", f"documents/document/{card.row}/change/"),
        ("classifier", "classifier/classifier/"),
        ("vetting", "taxonomy/vetting/"),
    ]:
        yield f"Admin: {name}", call(f"/admin/{path}")


def commands(topic: str, follow_up: str):
    manage = [sys.executable, Path(__file__).parent.parent / "manage.py"]

    def run(*words, said=""):
        return lambda: subprocess.run(
            [*manage, *words], input=said.encode(), capture_output=True, check=True
        )

    yield "`search`, from a cold start", run("search", topic)
    yield "`chat`, two lines from a cold start", run("chat", said=f"{topic}\n{follow_up}\n")


if __name__ == "__main__":
    main()
