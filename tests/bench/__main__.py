"""``python -m tests.bench NAME [--quick]``. The last line printed is the figures, as JSON."""

import argparse
import json
import resource
from importlib import import_module

BENCHMARKS = ("crash", "fairness", "growth", "history", "load", "party", "ratings")

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.bench")
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--quick", action="store_true", help="a shorter, noisier run")
    parser.add_argument("--against", metavar="COMMIT", help="load only: compare with this commit")
    parser.add_argument("--only", metavar="PART", help="load or party: run just this part")
    options = parser.parse_args()
    if options.against and options.name != "load":
        parser.error("--against goes with load")
    if options.only and options.name not in ("load", "party"):
        parser.error("--only goes with load and party")
    # Thousands of sockets, here and in the servers that inherit this limit.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(65536, most_files), most_files))
    if options.against:
        figures = import_module("tests.bench.load.against").main(options.against, options.quick)
    elif options.only:
        figures = import_module(f"tests.bench.{options.name}").main(options.quick, options.only)
    else:
        figures = import_module(f"tests.bench.{options.name}").main(options.quick)
    print(json.dumps(figures))
