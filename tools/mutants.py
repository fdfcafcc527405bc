"""List the changes to our own solutions that behave differently and still pass.

Name sets or exercises on the command line, such as `search`, to try only those.
"""

import sys

from coursekit.checks import find
from coursekit.checks.courses import OURS
from coursekit.checks.masters import masters_in
from coursekit.classroom.mutants import holes_in

if __name__ == "__main__":
    names = [name for master in masters_in(OURS) for name in master.places]
    found = 0
    for name in (name for name in names if name.startswith(tuple(sys.argv[1:]) or "")):
        for hole in holes_in(find(name)):
            print(f"{name}: {hole}", flush=True)
            found += 1
    sys.exit(f"{found} still pass." if found else 0)
