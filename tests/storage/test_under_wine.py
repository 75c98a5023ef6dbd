"""Runs the Windows tests, and the others that concern Windows, on a Windows Python under Wine."""

import os
import subprocess

import pytest
from support import ROOT

ON_WINDOWS_TOO = [
    "tests/windows",
    "tests/storage/test_interrupts.py",
    "tests/storage/test_paths.py",
    "tests/storage/test_threads.py",
    "tests/storage/test_faults.py",
    "tests/storage/test_sharing.py",
]


@pytest.fixture
def pytest_on_windows():
    python = os.environ.get("BASKETSQL_WINDOWS_PYTHON")
    if not python:
        pytest.skip("needs $BASKETSQL_WINDOWS_PYTHON, made by .ci/make-windows-python")
    ours = ("BASKETSQL_", "PYTEST_")
    environment = {name: text for name, text in os.environ.items() if not name.startswith(ours)}

    def run(*arguments):
        command = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
        # Wine wants pipes for all three streams.
        done = subprocess.run(command, cwd=ROOT, env=environment, input=b"", capture_output=True)
        output = (done.stdout + done.stderr).decode(errors="replace")
        assert done.returncode == 0, output
        return output

    return run


@pytest.mark.slow
def test_on_windows(pytest_on_windows):
    assert " passed" in pytest_on_windows(*ON_WINDOWS_TOO)


@pytest.mark.slow
def test_every_test_file_can_be_imported_on_windows(pytest_on_windows):
    assert "tests collected" in pytest_on_windows("--collect-only")
