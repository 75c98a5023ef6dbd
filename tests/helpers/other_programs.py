"""Other programs that open a database file, as a BI tool or a user's script would."""

import os
import shutil
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

_HOLDER = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print("ready", flush=True)
for query in sys.stdin:
    print(connection.execute(query).fetchall(), flush=True)
"""


class Holder(subprocess.Popen):
    def ask(self, query):
        print(query, file=self.stdin, flush=True)
        return self.stdout.readline().strip()


@contextmanager
def held(path, read_only=True):
    """Another process that keeps the file open."""
    command = [sys.executable, "-c", _HOLDER, str(path), str(read_only)]
    with Holder(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        try:
            assert holder.stdout.readline() == "ready\n"
            yield holder
        finally:
            kill(holder)


def kill(process):
    """A venv's python.exe only starts the real one, which ends a moment after it."""
    process.kill()
    process.stdout.read()


def read_directly(path, query):
    with closing(duckdb.connect(str(path), read_only=True)) as connection:
        return connection.execute(query).fetchall()


def write_directly(path, statements):
    """Works on a copy, so that this process's readers of the file are no obstacle."""
    path = Path(path)
    copy = path.with_name("edited.duckdb")
    if path.exists():
        shutil.copyfile(path, copy)
    with closing(duckdb.connect(str(copy))) as connection:
        connection.execute(statements)
    # Windows lets an open database be deleted and renamed, but not replaced.
    if path.exists() and os.name == "nt":
        path.rename(path.with_name(f"{uuid.uuid4()}.old")).unlink()
    copy.replace(path)


def litter(folder="."):
    return sorted(path.name for path in Path(folder).iterdir() if _is_litter(path))


def _is_litter(path):
    return path.name.startswith(".") or path.suffix in (".wal", ".tmp")
