"""A stored run's record, and finding one."""

from dataclasses import dataclass, field, fields

from basketsql.errors import BasketError
from basketsql.receipts.scope import filled
from basketsql.runs.options import MineOptions
from basketsql.storage.session import Session
from basketsql.text import did_you_mean


@dataclass(frozen=True)
class RunRecord:
    """The main columns of a row of `runs`."""

    run_id: int
    name: str | None
    scope: str
    seconds: float
    transaction_count: int
    min_count: int
    min_support: str
    min_confidence: float
    max_size: int | None
    itemset_count: int
    rule_count: int
    rules_tested: float
    level: str | None
    segment: str | None
    with_items: str | None
    remote_source: str | None
    series: str | None
    version: int | None
    knows_buyers: bool
    basis: str | None = field(repr=False)
    run_key: str = field(repr=False)
    options: MineOptions = field(repr=False)

    @property
    def is_grouped(self) -> bool:
        """Whether `run_item_products` says which products its items stand for."""
        return self.options.vocabulary.is_grouped

    @property
    def receipts(self) -> str:
        """A query of its receipts' `transaction_id`."""
        return (
            "select unnest(range(first_id, last_id + 1)) as transaction_id from run_receipts"
            f" where run_id = {self.run_id}"
        )

    @property
    def items(self) -> str:
        """A relation: its rows of `run_items`."""
        return f"(from run_items where run_id = {self.run_id})"

    @property
    def item_ids(self) -> str:
        return f"select item_id from {self.items}"

    @property
    def products(self) -> str:
        """A relation of (item_id, product_id) for its frequent items."""
        if self.is_grouped:
            return f"(from run_item_products where run_id = {self.run_id})"
        return f"(select item_id, item_id as product_id from {self.items})"

    @property
    def public_title(self) -> str:
        name = self.options.name if self.options.scope.is_segment_private else self.series
        return f"Run {self.run_id}" + (f" ({name})" if name else "")

    @property
    def public_phrases(self) -> list[str]:
        """What it counted, in words that are safe to pass on."""
        options = self.options
        return [
            *options.scope.public_phrases(),
            *options.vocabulary.public_phrases(),
            *filled({"Only patterns with {}": ", ".join(options.with_items)}),
        ]


def find_runs(session: Session, condition: str, *parameters: object) -> list[RunRecord]:
    """The runs that meet an SQL condition, newest first."""
    columns = ", ".join(field.name for field in fields(RunRecord))
    query = f"select {columns} from runs where {condition} order by run_id desc"
    rows = session.records(query, parameters)
    for row in rows:
        row["options"] = MineOptions.from_json(row["options"])
    return [RunRecord(**row) for row in rows]


def find_run(session: Session, wanted: int | str | RunRecord | None) -> RunRecord:
    """By id or name, or by a record that was read earlier; by default the latest."""
    if isinstance(wanted, RunRecord):
        for run in find_runs(session, "run_key = ?", wanted.run_key):
            return run
        raise BasketError(
            f"There is no run {wanted.run_id} of that kind here any more: it was dropped, or the"
            " file was made anew. `basketsql runs` lists them."
        )
    if wanted is None:
        for run in find_runs(session, "run_id = (select max(run_id) from runs)"):
            return run
        raise BasketError("There are no runs yet; make one with `basketsql mine`.")
    text = str(wanted).strip()
    for run in find_runs(session, "cast(run_id as varchar) = $1 or lower(name) = lower($1)", text):
        return run
    names = session.column("select name from runs where name is not null")
    raise BasketError(
        f"There is no run {text!r}.{did_you_mean(text, names)} `basketsql runs` lists them."
    )
