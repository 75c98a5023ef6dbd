"""Times the commands that read rules, on a run of about a million."""

import shlex
import tempfile

from measure import BASKETSQL, SHARED_DATA, cold, print_row

COMMANDS = [
    "rules --then 38 --min-lift 2",
    "rules --with 39",
    "rules --all --sort lift",
    "rules",
    "sql 'from latest_rules limit 10'",
    "sql 'from latest_rules where confidence > 0.5 order by lift desc limit 10'",
    "itemsets --closed",
    "recommend 39 41",
    "report --output {}/report.html",
]

if __name__ == "__main__":
    print_row(["Command", "Time, peak memory"], is_header=True)
    with tempfile.TemporaryDirectory() as folder:
        database = ["--db", f"{folder}/db"]
        thresholds = ["--min-support", 8, "--min-confidence", 0.02]
        cold([*BASKETSQL, "mine", SHARED_DATA / "fimi/retail.dat.gz", *thresholds, *database])
        for command in COMMANDS:
            cost = cold([*BASKETSQL, *shlex.split(command.format(folder)), *database])
            print_row([f"`{command.replace('{}/', '')}`", cost])
