"""Commands that mine, and that manage runs."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from basketsql.cli.listing import show
from basketsql.cli.load_options import Columns, Reading
from basketsql.cli.options import (
    File,
    Output,
    SavableOutput,
    Search,
    column,
    flag,
    given,
)
from basketsql.cli.tables import print_table, print_text

if TYPE_CHECKING:
    from basketsql.run import Run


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
            "--with", metavar="ITEM", help="Mine only itemsets that hold this item. Repeatable."
        ),
    ] = None,
    max_consequent: Annotated[
        int | None, Option(metavar="N", help="Most items after a rule's arrow; by default 1.")
    ] = None,
    by: Annotated[
        str | None,
        column("One run for each store, kept column's value, year, month, weekday or hour."),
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


def runs(output: Output, file: File) -> None:
    """List the runs."""
    with file.open() as database:
        columns = (
            "run_id",
            "name",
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
    run: Annotated[str, Argument(metavar="RUN", help="The run's id or name.")], file: File
) -> None:
    """Delete a run."""
    with file.open() as database:
        print_text(f"Dropped run {database.drop(run)}.")


def evaluate(
    search: Search,
    output: SavableOutput,
    file: File,
    k: Annotated[int, Option("-k", "--k", metavar="K", help="How many items to recommend.")] = 10,
    seed: Annotated[
        int,
        Option(metavar="N", help="Chooses the hidden items, and the split if there are no dates."),
    ] = 0,
) -> None:
    """Test recommendations against the best sellers.

    Mines the earlier 80% of receipts, hides one item of each later one, and counts how often it is
    among the K recommended. No run is stored.
    """
    with file.open() as database:
        columns = (
            "hit_rate",
            "baseline_hit_rate",
            "mrr",
            "baseline_mrr",
            "k",
            "test_receipts",
            "split",
            "min_count",
        )
        show(
            database,
            output,
            lambda **saving: database.evaluate(k=k, seed=seed, **given(search), **saving),
            columns,
            takes_limit=False,
        )


def _print_findings(run: "Run") -> None:
    findings = run.findings()
    if not findings:
        print_text(
            "\nNo rule is significant: chance and the sizes of baskets could explain them all."
        )
        return
    print_text()
    print_table(
        ["if", "then", "receipts", "confidence", "lift"],
        [
            [
                " + ".join(f.antecedent),
                " + ".join(f.consequent),
                f.support_count,
                f.confidence,
                f.lift,
            ]
            for f in findings
        ],
    )
    print_text(f"\n{findings[0]}")
