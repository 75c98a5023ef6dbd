"""A run's recommendations."""

from collections.abc import Iterable, Sequence

from duckdb import DuckDBPyRelation

from basketsql.arguments import picked_from
from basketsql.errors import OptionError
from basketsql.exports.relations import relation_of
from basketsql.loading.options import AnySource, DecimalMark, Layout, LoadOptions
from basketsql.run.base import StoredRun
from basketsql.text import as_list


class Recommending(StoredRun):
    def recommend(
        self,
        *items: str | Iterable[str],
        baskets: AnySource | None = None,
        each: bool = False,
        customer: str | int | None = None,
        customers: bool = False,
        new_only: bool = False,
        within: str | None = None,
        across: str | None = None,
        no_variants: bool = False,
        k: int = 10,
        index: bool = True,
        receipt: str | Sequence[str] = (),
        item: str | None = None,
        layout: Layout | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        query: str | None = None,
        decimal: DecimalMark | None = None,
        save: str | None = None,
        overwrite: bool = False,
    ) -> DuckDBPyRelation:
        """What to offer next, each with its reason: for a basket, every product, or customers.

        Args:
            items: The basket: codes, names or categories.
            baskets: Recommend for each basket in anything that `load` can read.
            each: Give the partners of every product.
            customer: Add this customer's history; with no items, give their next trip.
            customers: The same for every customer, or for each basket's own.
            new_only: Only products that the customer has never bought.
            within: Offer only this category, "LEVEL=VALUE"; with `each`, list only its products.
            across: Offer only from other categories of this level than the basket's.
            no_variants: Leave out other colours and sizes of what is in the basket.
            k: Items for each basket, product or customer.
            index: Count every product's partners at the first call, so that later calls for one
                basket or customer take milliseconds. False suits a single call.
            receipt: As for `load`, to read `baskets`.
            item: As for `load`, to read `baskets`.
            layout: As for `load`, to read `baskets`.
            encoding: As for `load`, to read `baskets`.
            sheet: As for `load`, to read `baskets`.
            query: As for `load`, to read `baskets`.
            decimal: As for `load`, to read `baskets`.
            save: Keep the result as the table saved.NAME.
            overwrite: Replace that table if it exists.
        """
        given = dict(locals())
        from basketsql.analysis.recommend.index import can_answer, index_of
        from basketsql.analysis.recommend.listing import recommendations
        from basketsql.analysis.recommend.request import Filters, Request

        reading = picked_from(given | {"customer": None}, LoadOptions)
        request = Request(
            items=tuple(text for texts in items for text in as_list(texts)),
            has_file=baskets is not None,
            each=each,
            customer=None if customer is None else str(customer).strip(),
            customers=customers,
            new_only=new_only,
            filters=picked_from(given, Filters),
            k=k,
        )
        run = self.record
        if baskets is not None:
            from basketsql.workflows.batch import recommend_for_file

            return self._listing(
                lambda session: recommend_for_file(session, run, request, baskets, reading),
                save,
                overwrite,
            )
        if reading != LoadOptions():
            raise OptionError("Options about a file's columns or text need --baskets FILE.")
        if index and save is None and can_answer(request):
            known = index_of(self._file, run)
            return relation_of(
                self._file,
                lambda session: (
                    known.answer(session, request) or recommendations(session, run, request)
                ),
            )
        return self._listing(
            lambda session: recommendations(session, run, request), save, overwrite
        )
