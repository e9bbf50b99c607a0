"""How long it takes to export all 57,000 EU acts."""

import time

from benchmarks.harness import arguments, load_eurlex, open_library, print_table


def main() -> None:
    options = arguments(__doc__).parse_args()
    if open_library(options.home):
        load_eurlex(options.data)
    from django.test import Client

    client = Client(headers={"Host": "localhost"})
    step = client.get("/search/", {"q": "collection(eurlex)"}).headers["Location"]
    client.get(step)
    rows = []
    for kind in ("csv", "ris"):
        wall, processor = time.perf_counter(), time.process_time()
        size = sum(map(len, client.get(f"{step}hits.{kind}")))
        seconds = time.perf_counter() - wall, time.process_time() - processor
        rows.append((kind.upper(), *(f"{one:.1f}" for one in (size / 1e6, *seconds))))
    print_table(("Format", "MB", "Wall (s)", "CPU (s)"), rows)


if __name__ == "__main__":
    main()
