"""Fixtures that all tests share. With BASKETSQL_NO_SKIPS set, a skipped test fails."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT, Cli

import basketsql
from basketsql.storage.session import Session

SHARED_DATA = Path(os.environ.get("BASKETSQL_TEST_DATA", ROOT.parent / "shared" / "data"))
collect_ignore = [] if os.name == "nt" else ["windows"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs public data, a server or Spark is slow."""
    outside = {"real_data", "needs_spark", "postgresql_url", "mariadb_url"}
    for item in items:
        if outside & set(item.fixturenames) or item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("BASKETSQL_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BASKETSQL_DB", raising=False)


@pytest.fixture
def unguessable_names(monkeypatch):
    """With it, a step that finds a work table by name, and not by its handle, fails."""
    new_name = Session.new_name
    monkeypatch.setattr(Session, "new_name", lambda self, label: new_name(self, f"{label}_hidden"))


@pytest.fixture
def db(tmp_path):
    """The default database of the test's folder, which `cli` uses too. It does not exist yet."""
    with basketsql.connect(tmp_path / "basketsql.duckdb") as database:
        yield database


@pytest.fixture
def cli(capsys):
    return Cli(capsys)


@pytest.fixture(scope="session")
def real_data():
    if not SHARED_DATA.is_dir():
        pytest.skip(f"needs the public data sets in {SHARED_DATA} (see docs/development.md)")
    return SHARED_DATA


def pytest_generate_tests(metafunc):
    if "released_python" in metafunc.fixturenames:
        commits = re.findall(r"^\w+", (ROOT / ".ci" / "releases").read_text(), re.MULTILINE)
        commits = getattr(metafunc.module, "RELEASES", commits)
        metafunc.parametrize("released_python", commits, indirect=True, scope="session")


@pytest.fixture(scope="session")
def released_python(request):
    """A Python in which a released commit is installed: each in turn."""
    python = Path(os.environ.get("BASKETSQL_RELEASES", "absent"), request.param, "bin", "python")
    if not python.exists():
        pytest.skip("needs $BASKETSQL_RELEASES, a folder made by .ci/install-releases")
    return python


@pytest.fixture(scope="session")
def mined_shop_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.duckdb"
    with basketsql.connect(path) as database:
        database.load(EXAMPLES / "receipts.csv")
        database.catalog(EXAMPLES / "catalog.csv")
        database.mine(min_support=10, name="shop")
    return path


@pytest.fixture
def shop(db, mined_shop_file):
    """`db`, holding the example shop, its catalog and one run."""
    shutil.copyfile(mined_shop_file, db.path)
    return db


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def postgresql_url():
    """A server of the tests' own on loopback. Its password is s3cret-word."""
    programs = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not programs[0] or os.name != "posix":
        pytest.skip("needs a PostgreSQL server's initdb and pg_ctl, on Linux or macOS")
    bin_folder = Path(programs[0]).parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    port = _free_port()

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text("s3cret-word")

        def run(program, *arguments):
            command = [bin_folder / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "shop", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N")
        run("pg_ctl", "-w", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k {folder} -F", "start")
        try:
            yield f"postgresql+psycopg://shop:s3cret-word@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture(scope="session")
def mariadb_server():
    """The address of a server of the tests' own on loopback. Its password is s3cret-word."""
    pymysql = pytest.importorskip("pymysql", reason="needs PyMySQL")
    server = shutil.which("mariadbd") or shutil.which("mariadbd", path="/usr/sbin")
    if not server or os.name != "posix":
        pytest.skip("needs a MariaDB server's mariadbd and mariadb-install-db, on Linux or macOS")
    port = _free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=8M"]
        options += ["--innodb-flush-log-at-trx-commit=0", "--skip-name-resolve"]
        options += ["--user=root"] if os.geteuid() == 0 else []
        install = ["mariadb-install-db", *options, "--skip-test-db"]
        subprocess.run(install, check=True, capture_output=True)
        Path(folder, "start.sql").write_text(
            "create user shop@'127.0.0.1' identified by 's3cret-word';\n"
            "grant all on *.* to shop@'127.0.0.1' with grant option;\n"
        )
        options += ["--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder}/socket"]
        options += [f"--init-file={folder}/start.sql", f"--log-error={folder}/log"]
        address = {"host": "127.0.0.1", "port": port, "user": "shop", "password": "s3cret-word"}
        with subprocess.Popen([server, *options], stderr=subprocess.DEVNULL) as process:
            try:
                deadline = time.monotonic() + 60
                while True:
                    with suppress(pymysql.OperationalError), pymysql.connect(**address):
                        break
                    is_starting = process.poll() is None and time.monotonic() < deadline
                    assert is_starting, Path(folder, "log").read_text()
                    time.sleep(0.1)
                yield address
            finally:
                process.kill()


@pytest.fixture
def mariadb_url(mariadb_server):
    """An empty database on that server. Its character set is latin1, as on many older servers."""
    import pymysql

    name = f"shop_{secrets.token_hex(4)}"
    with pymysql.connect(**mariadb_server) as connection:
        connection.query(f"create database {name} character set latin1")
    return "mysql+pymysql://{user}:{password}@{host}:{port}/".format(**mariadb_server) + name


@pytest.fixture(scope="session")
def needs_spark():
    pytest.importorskip("pyspark", reason="needs the extra `spark`")
    if not shutil.which("java"):
        pytest.skip("needs Java")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


@pytest.fixture(scope="session")
def spark(needs_spark, tmp_path_factory):
    """A session on loopback, set up for many tiny jobs."""
    from pyspark.sql import SparkSession

    settings = {
        "spark.master": "local[1]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.log.level": "ERROR",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    session = SparkSession.builder.config(map=settings).getOrCreate()
    yield session
    session.stop()
