"""A real Superset on loopback, and a person who uses it in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from support import EXAMPLES, ROOT

# Chromium can look up no name, so it reaches nothing but loopback.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def make_import(*arguments):
    command = [sys.executable, EXAMPLES / "superset" / "make_import.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


@contextmanager
def serving(venv, home):
    """Gives the address of the Superset that .ci/install-superset put in `venv`."""
    shutil.copyfile(venv / "superset.db", home / "superset.db")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {
        "SUPERSET_HOME": str(home),
        "SUPERSET_CONFIG_PATH": str(ROOT / "tests" / "dashboard" / "superset_config.py"),
    }
    command = [venv / "bin" / "superset", "run", "-h", "127.0.0.1", "-p", str(port)]
    with (
        (home / "log").open("w") as log,
        subprocess.Popen(
            command, env=os.environ | settings, cwd=home, stdout=log, stderr=log
        ) as server,
    ):
        try:
            deadline = time.monotonic() + 180
            while True:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                is_starting = server.poll() is None and time.monotonic() < deadline
                assert is_starting, (home / "log").read_text()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


class Analyst:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.goto(f"{address}/login/")
        page.fill("#username", "admin")
        page.fill("#password", "admin")
        page.keyboard.press("Enter")
        page.wait_for_url("**/welcome/")

    def import_and_open(self, zip_file, title, password=None):
        page = self.page
        page.goto(f"{self.address}/dashboard/list/")
        page.locator("[aria-label=download]").click()
        dialog = page.get_by_role("dialog")
        dialog.locator("input[type=file]").set_input_files(zip_file)
        dialog.get_by_role("button", name="Import").click()
        if password:
            dialog.locator("input[type=password]").fill(password)
            dialog.get_by_role("button", name="Import").click()
        page.get_by_role("link", name=title, exact=True).click()

    def chart(self, title):
        return self.page.locator(".dashboard-component-chart-holder").filter(
            has=self.page.locator(".header-title").get_by_text(title, exact=True)
        )

    def rows(self, title):
        return (
            self.chart(title)
            .locator("tbody tr")
            .evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")
        )

    def sees(self, title, rows):
        """Waits until a table has these rows."""
        deadline = time.monotonic() + 90
        while self.rows(title) != rows and time.monotonic() < deadline:
            self.page.wait_for_timeout(250)
        assert self.rows(title) == rows, self.chart(title).inner_text()

    def choose(self, filter_name, value):
        page = self.page
        control = page.locator(".ant-form-item").filter(
            has=page.get_by_text(filter_name, exact=True)
        )
        control.locator(".ant-select").click()
        page.keyboard.type(value)
        page.locator(".ant-select-dropdown:visible").get_by_text(value, exact=True).last.click()

    def apply_filters(self):
        self.page.get_by_role("button", name="Apply filters").click()
