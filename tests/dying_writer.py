"""For each number n on standard input, a write to a file that is killed before its n-th step.

A step is a touch of the file system, or a part of a migration.
Each write is a fork, which spares it the imports, and its exit code is printed.
"""

import os
import signal
import sys
from pathlib import Path

from letterbase.db import migrations
from letterbase.db.replacement import rewrite


def write(path, steps_left):
    def count_down(event, arguments):
        nonlocal steps_left
        if event in ("open", "os.rename", "os.remove", "os.chmod") and ".duckdb" in str(arguments[0]):
            steps_left -= 1
            if not steps_left:
                os.kill(os.getpid(), signal.SIGKILL)

    def counted(step):
        return step._replace(apply=lambda connection: (step.apply(connection), count_down("open", [path])))

    migrations.STEPS = tuple(map(counted, migrations.STEPS))
    sys.addaudithook(count_down)
    with rewrite(path) as connection:
        connection.execute("CREATE TABLE added AS FROM range(1000)")
        count_down("open", [path])


for line in sys.stdin:
    if not os.fork():
        write(Path(sys.argv[1]), int(line))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
