"""The dashboard in a real Superset, imported and read in Chromium as an analyst would."""

import os
import shutil
from pathlib import Path

import pytest
from real_superset import OFFLINE, Analyst, make_import, serving
from support import EXAMPLES, write

sync_api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("superset")]

# It stands for Basil, and must stay text in Superset's queries and on its page.
HERB = "<b>Thaï</b> basil's 100% :x"
VERSIONS = "The chosen rule, by version"


@pytest.fixture(scope="module")
def superset(tmp_path_factory):
    venv = Path(os.environ.get("BASKETSQL_SUPERSET", "absent"))
    if not (venv / "superset.db").exists():
        pytest.skip("needs $BASKETSQL_SUPERSET, a folder made by .ci/install-superset")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with serving(venv, tmp_path_factory.mktemp("superset")) as address:
        yield address


@pytest.fixture
def analyst(superset):
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        # Superset draws only the charts that are in sight.
        page = browser.new_page(viewport={"width": 1400, "height": 2500})
        page.set_default_timeout(90_000)
        answers = []
        page.on("response", lambda answer: answers.append((answer.url, answer.status)))
        yield Analyst(page, superset)
        browser.close()
    assert [url for url, _ in answers if not url.startswith((superset, "blob:"))] == []
    assert [url for url, status in answers if "/chart/data" in url and status >= 400] == []


@pytest.fixture
def june(cli):
    """The shop up to May, mined under two names. Gives the file of the month after."""
    header, *lines = (EXAMPLES / "receipts.csv").read_text().replace("Basil", HERB).splitlines(True)
    catalog = (EXAMPLES / "catalog.csv").read_text().replace("Basil", HERB)
    cli("load", write("spring.csv", header + "".join(x for x in lines if ",2025-06-" not in x)))
    cli("catalog", write("catalog.csv", catalog))
    cli("mine", "--name", "all", "--min-support", 10)
    cli("mine", "--name", "recent", "--min-support", 8, "--last", "60d")
    return write("june.csv", header + "".join(x for x in lines if ",2025-06-" in x))


@pytest.fixture
def url(postgresql_url):
    """A schema of its own on the server that other tests use too."""
    import psycopg

    with psycopg.connect(postgresql_url.replace("+psycopg", ""), autocommit=True) as connection:
        connection.execute("create schema dashboard")
        yield f"{postgresql_url}?options=-csearch_path%3Ddashboard"
        connection.execute("drop schema dashboard cascade")


def measures(rule):
    return [
        f"{rule['support_count']:,}",
        f"{rule['customers']:,}",
        f"{rule['confidence']:.1%}",
        f"{rule['lift']:.2f}",
        f"{rule['adjusted_lift']:.2f}",
    ]


def rules(cli, run):
    listed = cli.json("rules", "--run", run, "--limit", 100_000)
    return {(rule["antecedent"], rule["consequent"]): rule for rule in listed}


def findings(cli, db, run):
    listed = rules(cli, run)
    return [
        [*sides, "Same" if is_within else "Other", *measures(listed[sides])]
        for finding in db.run(run).findings()
        for sides in [(" + ".join(finding.antecedent), " + ".join(finding.consequent))]
        for is_within in [finding.is_within_range]
    ]


def version_row(cli, run, sides):
    rule = rules(cli, run)[sides]
    [record] = [row for row in cli.json("runs") if row["name"] == run]
    mined = str(record["mined_at"])[:16].replace("T", " ")
    count, _, confidence, lift, _ = measures(rule)
    return [str(record["version"]), mined, " → ".join(sides), count, confidence, lift]


def check_a_product(analyst, cli, db, earlier):
    analyst.choose("Product", HERB)
    analyst.page.locator(".ant-select", has_text=f"{HERB} → Mozzarella").wait_for()
    analyst.apply_filters()
    partners = [
        [*sides, *measures(rule)]
        for sides, rule in rules(cli, "all").items()
        if sides[0] == HERB and rule["is_significant"]
    ]
    assert partners
    analyst.sees("Partners, strongest first", partners)
    [(total,)] = db.sql("select count(*) from transactions").fetchall()
    [item] = [row for row in cli.json("items", "--limit", 100) if row["name"] == HERB]
    analyst.sees(
        "The range, on all loaded receipts",
        [
            [
                *(str(item[column]) for column in ("name", "code", "category", "receipts")),
                f"{item['receipts'] / total:.1%}",
                f"{float(item['units']):,.0f}",
                *(f"{float(item[column]):,.2f}" for column in ("revenue", "margin")),
                "N/A",
            ]
        ],
    )
    analyst.sees(VERSIONS, [version_row(cli, "all", (HERB, "Mozzarella")), earlier])
    analyst.chart("The chosen rule's trend").locator("canvas").first.wait_for()


def test_on_the_file_it_shows_what_the_commands_do_and_follows_refresh(analyst, cli, db, june):
    assert make_import("basketsql.duckdb").returncode == 0
    analyst.import_and_open("dashboard.zip", "Baskets: basketsql")
    before = findings(cli, db, "all")
    analyst.sees("Findings", before)
    analyst.sees(VERSIONS, [version_row(cli, "all", tuple(before[0][:2]))])
    earlier = version_row(cli, "all", (HERB, "Mozzarella"))

    cli("refresh", june)
    cli("mine", "--min-support", 200)
    after = findings(cli, db, "all")
    assert after != before
    analyst.page.reload()
    analyst.sees("Findings", after)
    check_a_product(analyst, cli, db, earlier)

    analyst.choose("Run", "recent")
    analyst.page.wait_for_load_state("networkidle")
    analyst.apply_filters()
    assert findings(cli, db, "recent") != after
    analyst.sees("Findings", findings(cli, db, "recent"))


def test_on_postgresql_it_asks_for_the_password_and_follows_publish(analyst, cli, db, june, url):
    cli("publish", url)
    assert make_import(url).returncode == 0
    analyst.import_and_open("dashboard.zip", "Baskets: postgres", password="s3cret-word")
    analyst.sees("Findings", findings(cli, db, "all"))
    earlier = version_row(cli, "all", (HERB, "Mozzarella"))

    cli("refresh", june)
    cli("publish", url)
    analyst.page.reload()
    analyst.sees("Findings", findings(cli, db, "all"))
    check_a_product(analyst, cli, db, earlier)
