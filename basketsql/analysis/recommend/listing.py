"""Answers one request, counting only what it needs."""

from dataclasses import replace

from basketsql.analysis.recommend.evidence import (
    KEPT_PARTNERS,
    Evidence,
    customers_of,
    habits_of,
    ids_inside,
    kinds_of,
    neighbours_of,
    pairs_of,
    rank,
    trending_of,
)
from basketsql.analysis.recommend.request import Request
from basketsql.analysis.recommend.sales import History, Sales, sales_of
from basketsql.errors import BasketError
from basketsql.receipts import item_names
from basketsql.receipts.categories import category_named
from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import ReceiptsUnavailableError
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session, WorkTable
from basketsql.storage.templates import literal, render
from basketsql.text import counted, some_of

NO_CUSTOMERS = (
    "No customer ids are loaded for these receipts. Load an export that has a column of them, such"
    " as a loyalty card or customer number, name it with `load FILE --customer COLUMN`, and mine"
    " again."
)


def recommendations(
    session: Session, run: RunRecord, request: Request, file_catalog: str | None = None
) -> Listing:
    """`file_catalog` holds the tables into which --baskets was loaded."""
    sales, filters = sales_of(session, run), request.filters
    if file_catalog:
        given, leading = _file_baskets(session, sales, file_catalog), ["basket"]
    elif request.each:
        given, leading = _each_product(session, sales, filters.within), ["for_code", "for_item"]
        filters = replace(filters, within=None)
    else:
        sales, ids = _typed_items(session, run, sales, request.items)
        given, leading = f"select 1 as basket_id, cast({literal(ids)} as integer[]) as item_ids", []
    history = _history(sales, request)
    baskets, customers = _with_customers(session, history, request, given)

    evidence = Evidence(kinds_of(session, sales, filters))
    sources = f"select unnest(item_ids) from {baskets}"
    if history and customers:
        wants_new = request.is_next_trip and request.new_only
        habits = habits_of(session, history, evidence.kinds, customers, wants_new)
        evidence = replace(evidence, habits=habits)
        if request.is_next_trip:
            evidence = replace(evidence, trending=trending_of(session, history, evidence.kinds))
        if wants_new:
            sources = f"select item_id from {habits} where pull > 0"
    is_whole = request.each and not request.filters.within
    pairs = pairs_of(session, sales, None if is_whole else sources)
    kept = request.count if request.each else max(request.count, KEPT_PARTNERS)
    neighbours = neighbours_of(session, sales, evidence.kinds, pairs, filters, kept)
    evidence = replace(evidence, neighbours=neighbours)

    new_only = request.new_only and bool(evidence.habits)
    ranked = rank(session, baskets, evidence, request.count, filters, new_only)
    grounds = render(
        "analysis/recommend/grounds",
        ranked=ranked,
        baskets=baskets,
        evidence=evidence,
        items=sales.items,
        run_id=run.run_id,
        new_only=new_only,
    )
    leading += ["customer"] * request.is_personal
    return Listing(explained(sales, f"({grounds})", leading, bool(evidence.habits)), ranked.rows)


def explained(
    sales: Sales, grounds: str, leading: list[str], has_habits: bool, is_ordered: bool = True
) -> str:
    return render(
        "analysis/recommend/explained",
        grounds=grounds,
        leading=leading,
        has_habits=has_habits,
        is_ordered=is_ordered,
        receipt_count=sales.receipt_count,
        last_year=sales.history and sales.history.last_year,
    )


def say_customer_is_unknown(session: Session, customer: str | None) -> None:
    session.notify(
        f"This run has no history of customer {customer!r}, so this is the answer for anyone.",
        is_warning=True,
    )


def _history(sales: Sales, request: Request) -> History | None:
    """The receipts, if they are wanted for their customers."""
    if request.customers and not sales.history:
        raise ReceiptsUnavailableError(
            f"{sales.lack}, and --customers needs them. Load them here, and mine again."
        )
    if request.is_personal and sales.history and not sales.history.has_customers:
        raise BasketError(NO_CUSTOMERS)
    return sales.history if request.is_personal else None


def _with_customers(
    session: Session, history: History | None, request: Request, given: str
) -> tuple[WorkTable, WorkTable | None]:
    """The baskets with a `customer_id`, and the known customers among theirs."""
    if request.customer is not None:
        others = "columns(lambda name: name <> 'customer')"
        given = f"select {others}, {literal(request.customer)} as customer from ({given})"
    customers = None
    if history is None:
        query = f"select *, cast(null as integer) as customer_id from ({given})"
    elif request.customers and not request.has_file:
        customers = customers_of(session, history)
        query = (
            "select customer_id as basket_id, item_ids, customer, customer_id"
            f" from {customers}, ({given})"
        )
    else:
        customers = customers_of(session, history, f"select customer from ({given})")
        query = f"from ({given}) left join {customers} using (customer)"
    baskets = session.make_as("baskets", query)
    if request.customer is not None and not (customers and customers.rows):
        say_customer_is_unknown(session, request.customer)
    elif request.customers and (
        plain := session.value(f"select count(*) - count(customer_id) from {baskets}")
    ):
        session.notify(
            f"{counted(plain, 'basket')} had no known customer, and got the plain answer."
        )
    return baskets, customers


def _typed_items(
    session: Session, run: RunRecord, sales: Sales, texts: tuple[str, ...]
) -> tuple[Sales, list[int]]:
    """The ids of a typed basket, and sales in which each category of it is one item."""
    found = item_names.matching_ids(session, sales.words, texts) if texts else []
    named, wholes = [], []
    for text, ids in zip(texts, found, strict=True):
        if ids:
            named.append(text)
        elif category := category_named(session, text):
            wholes.append(category)
        else:
            raise item_names.unknown_item(session, sales.words, text)
    if wholes and sales.history:
        sales = sales_of(session, run, tuple(map(str, wholes)))
        found = item_names.matching_ids(session, sales.words, named) if named else []
    found += [session.column(ids_inside(session, sales, str(whole))) for whole in wholes]
    return sales, sorted({item_id for ids in found for item_id in ids if item_id})


def _each_product(session: Session, sales: Sales, within: str | None) -> str:
    inside = f" and item_id in ({ids_inside(session, sales, within)})" if within else ""
    return (
        "select row_number() over (order by receipts desc, item_id) as basket_id,"
        f" [item_id] as item_ids, code as for_code, label as for_item from {sales.items}"
        f" where is_product{inside}"
    )


def _file_baskets(session: Session, sales: Sales, catalog: str) -> str:
    baskets = session.make(
        "file_baskets", "analysis/recommend/file_baskets", catalog=catalog, words=sales.words
    )
    query = f"select distinct unnest(unknown) as code from {baskets} order by code"
    if unknown := session.column(query):
        session.notify(
            f"Passed over {counted(len(unknown), 'item')} that this database lacks:"
            f" {some_of(unknown)}.",
            is_warning=True,
        )
    return f"select * exclude (unknown) from {baskets}"
