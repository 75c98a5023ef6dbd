"""Reaches Spark, and says clearly when that fails, without printing any token."""

import os
import re
import shutil
import socket
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from basketsql.errors import BasketError, OptionError
from basketsql.mining.engines.spark import SparkEngine
from basketsql.storage.addresses import hide_secrets, is_url, parse_url
from basketsql.storage.session import Session
from basketsql.text import first_line

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

CONNECT_SECONDS = 5
_DEFAULT_PORTS = {"sc": 15002, "spark": 7077}
_PLACE = r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?"
_URL = (
    rf"sc://{_PLACE}(?:/(?:;[\w.-]+=[^;=]*)*)?|spark://{_PLACE}(?:,{_PLACE})*/?"
    rf"|k8s://(?:https?://)?{_PLACE}(?:/[\w./-]*)?|yarn|local(?:-cluster)?(?:\[[\d*, ]+\])?"
)
_SPARK_PACKAGES = ("pyspark", "py4j", "grpc")


@contextmanager
def spark_engine(session: Session, given: Any, table: str | None = None) -> Iterator[SparkEngine]:
    """`given` is a SparkSession, which stays open, or a URL, whose session is ours to stop.

    `table` is the name or path that will be read, which can hold a key too.
    """
    if table and is_url(table):
        parse_url(table)
    url = given if isinstance(given, str) else ""
    if not url and not hasattr(given, "createDataFrame"):
        raise OptionError("--spark takes a Spark Connect URL, a master URL or a SparkSession.")
    started = None
    try:
        spark = given
        if url:
            spark, is_ours = _connect(url)
            started = spark if is_ours else None
        with closing(SparkEngine(session, spark)) as engine:
            yield engine
    except Exception as error:
        if not type(error).__module__.startswith(_SPARK_PACKAGES):
            raise
        cause = first_line(getattr(error, "java_exception", None) or error)
        raise BasketError(
            f"Spark failed, and nothing was stored: {hide_secrets(cause, url, table or '')[:600]}. "
            "Check the URL, the table and any --where."
        ) from None
    finally:
        if started:
            with suppress(Exception):
                started.stop()


def _connect(url: str) -> tuple["SparkSession", bool]:
    """The session, and whether it is new."""
    if not re.fullmatch(_URL, url):
        # It is not repeated, since a token may stand anywhere in it.
        raise OptionError(
            "--spark takes sc://host:15002, with any ;name=value after a /, or spark://host:7077,"
            " yarn or local[*]."
        )
    if not all(map(find_spec, ("pyspark", "pyarrow"))):
        raise BasketError(
            "Mining on Spark needs pyspark. Install the extra: pip install '.[spark]'"
        )
    _require_reachable(url)
    # pyspark warns about its own use of pandas, which we do not go through.
    warnings.filterwarnings("ignore", module="pyspark")
    from pyspark.sql import SparkSession

    if url.startswith("sc://"):
        return SparkSession.builder.remote(url).create(), True
    java_home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=str(Path(java_home, "bin")) if java_home else None):
        raise BasketError(
            "A master URL needs Java 17 or later on this machine. Install it and set JAVA_HOME, "
            "or use a Spark Connect URL (sc://), which needs none."
        )
    is_new = SparkSession.getActiveSession() is None
    builder = SparkSession.builder.master(url).appName("basketsql")
    builder.config("spark.ui.showConsoleProgress", "false").config("spark.log.level", "OFF")
    if url.startswith("local"):
        # Nothing outside this machine has to reach such a driver.
        for setting in ("spark.driver.host", "spark.driver.bindAddress"):
            builder.config(setting, "127.0.0.1")
        builder.config("spark.ui.enabled", "false")
    return builder.getOrCreate(), is_new


def _require_reachable(url: str) -> None:
    """Spark's own clients keep trying for minutes."""
    address = re.fullmatch(r"(sc|spark)://([\w.-]+)(?::(\d+))?(/.*)?", url)
    if address:
        host, port = address[2], int(address[3] or _DEFAULT_PORTS[address[1]])
        try:
            socket.create_connection((host, port), CONNECT_SECONDS).close()
        except (OSError, OverflowError) as error:
            raise BasketError(
                f"Cannot reach Spark at {host}:{port} ({first_line(error)}). Check the URL, and"
                " that the cluster is up."
            ) from None
