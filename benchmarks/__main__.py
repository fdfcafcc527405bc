"""Run every benchmark, or those named: python -m benchmarks search maze"""

import sys
from importlib import import_module

ALL = ["search", "fifteen", "crossing", "zebra", "maze", "perft", "magazine", "growth"]
ALL += ["games", "local", "player", "grading"]

if __name__ == "__main__":
    for name in sys.argv[1:] or ALL:
        import_module(f"benchmarks.{name}").main()
