"""Commands that mine, and that manage runs."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.load_options import Columns, Reading
from basketsql.cli.options import (
    File,
    Output,
    Search,
    column,
    flag,
    given,
)
from basketsql.cli.tables import print_table, print_text
from basketsql.errors import BasketError
from basketsql.text import some_of

if TYPE_CHECKING:
    from basketsql.run import Run

_FINDING_TITLES = {
    False: "Links across ranges",
    True: "Variants and others of one range, bought together",
}


def mine(
    search: Search,
    file: File,
    columns: Columns,
    reading: Reading,
    sources: Annotated[
        list[str] | None,
        Argument(metavar="[FILE]...", help="Load these, and mine only their receipts."),
    ] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="A name for the run.")
    ] = None,
    with_items: Annotated[
        list[str] | None,
        Option(
            "--with",
            metavar="ITEM",
            help="Mine only itemsets that hold this item or category. Repeatable.",
        ),
    ] = None,
    within: Annotated[
        str | None,
        Option(
            "--in",
            metavar="LEVEL=VALUE",
            help="Mine this category's products, and the others as wholes.",
        ),
    ] = None,
    max_consequent: Annotated[
        int | None, Option(metavar="N", help="Most items after a rule's arrow; by default 1.")
    ] = None,
    by: Annotated[
        str | None,
        column(
            "One run for each store, year, month, weekday, daypart, hour, or"
            " value of a kept column or a customers' attribute."
        ),
    ] = None,
    show_sql: Annotated[bool, flag("--show-sql", "Print each statement as it runs.")] = False,
    name_column: Annotated[str | None, column("As load's --name.")] = None,
    store_column: Annotated[str | None, column("As load's --store.")] = None,
    level_column: Annotated[list[str] | None, column("As load's --level.")] = None,
    spark: Annotated[
        str | None, Option(metavar="URL", help="Mine on Spark: sc://host:15002, or a master URL.")
    ] = None,
    table: Annotated[
        str | None,
        Option(metavar="NAME", help="A Spark table or Parquet path that holds the receipt lines."),
    ] = None,
) -> None:
    """Find itemsets and rules, and store them as a run.

    With files, it loads them and mines their receipts only. Without, it mines everything loaded.
    """
    options = given(
        search,
        columns,
        reading,
        name=name,
        with_items=with_items,
        within=within,
        max_consequent=max_consequent,
        spark=spark,
        table=table,
        name_column=name_column,
        store_column=store_column,
        level_column=level_column,
        show_sql=show_sql and (lambda statement: print_text(f"{statement};\n")),
    )
    with file.open() as database:
        if by is not None:
            segments = database.mine_by(by, *sources or [], **options)
            records = [run.record for run in segments]
            print_table(
                ["run_id", by, "receipts", "min_count", "itemsets", "rules"],
                [
                    [
                        r.run_id,
                        r.segment,
                        r.transaction_count,
                        r.min_count,
                        r.itemset_count,
                        r.rule_count,
                    ]
                    for r in records
                ],
            )
            print_text(f"Next: {file.command(f'rules --run {records[0].run_id}')}")
            return
        run = database.mine(*sources or [], **options)
        print_text(run.summary())
        if run.record.rule_count:
            _print_findings(run)
        listing = "itemsets" if run.record.itemset_count else "stats"
        print_text(f"\nNext: {file.command('rules' if run.record.rule_count else listing)}")


def refresh(
    file: File,
    reading: Reading,
    sources: Annotated[
        list[str] | None, Argument(metavar="[FILE]...", help="Load these first.")
    ] = None,
    name: Annotated[
        list[str] | None, Option("--name", metavar="NAME", help="Only this run. Repeatable.")
    ] = None,
    keep: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Older versions of each run to keep; by default 7, or as many as it has.",
        ),
    ] = None,
    orders: Annotated[str | None, Option(metavar="FILE", help="As for load.")] = None,
    date_format: Annotated[str | None, Option(metavar="FORMAT", help="As for load.")] = None,
    on_conflict: Annotated[
        Literal["stop", "replace", "skip", "keep-both"] | None, Option(help="As for load.")
    ] = None,
    skip_bad_rows: Annotated[bool, flag("--skip-bad-rows", "As for load.")] = False,
) -> None:
    """Load tonight's files, and bring every named run up to date.

    Each run keeps its own options. If one is refused, its old version stays, the others are stored,
    and the exit status is 1.
    """
    options = given(
        reading,
        name=name,
        keep=keep,
        orders=orders,
        date_format=date_format,
        on_conflict=on_conflict,
        skip_bad_rows=skip_bad_rows,
    )
    with file.open() as database:
        outcomes = database.refresh(*sources or [], **options)
    if not outcomes:
        print_text(f"No run has a name yet; make one with `{file.command('mine --name NAME')}`.")
        return
    figures = ("run_id", "version", "transaction_count", "min_count", "itemset_count", "rule_count")
    print_table(
        ["name", "outcome", "run_id", "version", "receipts", "min_count", "itemsets", "rules"],
        [
            [done.name, done.outcome, *(getattr(done.record, name, None) for name in figures)]
            for done in outcomes
        ],
    )
    if refused := [
        f"{done.name} stays as it was: {done.reason}" for done in outcomes if done.reason
    ]:
        raise BasketError("\n".join([*refused, "Everything else was stored."]))


def runs(output: Output, file: File) -> None:
    """List the runs."""
    with file.open() as database:
        columns = (
            "run_id",
            "name",
            "version",
            "scope",
            "level",
            "transaction_count",
            "min_count",
            "min_confidence",
            "itemset_count",
            "rule_count",
        )
        show(database, output, database.runs, columns, takes_limit=False)


def drop(
    runs: Annotated[list[str], Argument(metavar="RUN...", help="Ids or names.")], file: File
) -> None:
    """Delete runs. A name takes its older versions with it."""
    with file.open() as database:
        before = database.runs().select("run_id").fetchall()
        database.drop(*runs)
        gone = sorted(set(before) - set(database.runs().select("run_id").fetchall()))
    print_text(f"Dropped run{'s' * (len(gone) > 1)} {some_of((run for (run,) in gone), 20)}.")


def _print_findings(run: "Run") -> None:
    findings = run.findings()
    has_customers = any(f.customers not in (None, f.support_count) for f in findings)
    for is_within_range, title in _FINDING_TITLES.items():
        rows = [
            {
                "if": " + ".join(f.antecedent),
                "then": " + ".join(f.consequent),
                "receipts": f.support_count,
                **({"customers": f.customers} if has_customers else {}),
                "confidence": f.confidence,
                "lift": f.lift,
                "adjusted_lift": f.adjusted_lift,
            }
            for f in findings
            if f.is_within_range == is_within_range
        ]
        if rows:
            print_text(f"\n{title}")
            print_table(list(rows[0]), [list(row.values()) for row in rows])
    non_products = run.non_products()
    print_text(
        f"\n{findings[0]}"
        if findings
        else f"\nNo rule {'among products ' * bool(non_products)}is significant: chance, the sizes"
        " of baskets or a few buyers could explain them all."
    )
    if non_products:
        print_text(f"Left out of the findings, as not products: {some_of(non_products)}.")
