"""A file of its own that holds what belongs to whole receipts: dates, stores and customers."""

import logging
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from basketsql.errors import BasketError
from basketsql.loading import headers, sources
from basketsql.loading.header_mapping import mapping_from_header
from basketsql.loading.mapping import Mapping, header_hash
from basketsql.loading.options import LoadOptions
from basketsql.loading.overrides import with_options
from basketsql.loading.rows import stage_rows
from basketsql.storage.session import Session
from basketsql.text import as_list, counted

log = logging.getLogger(__name__)


class OrdersFile:
    def __init__(self, session: Session, options: LoadOptions, named: Collection[str]) -> None:
        self.session = session
        self.given = options.orders
        with sources.errors_naming(self.given):
            source = sources.open_source(session, self.given, replace(options, sheet=None), named)
        self.content_hash = source.content_hash
        self.table = source.table
        self.options = LoadOptions(skip_bad_rows=options.skip_bad_rows)

    def take_options(self, options: LoadOptions, lines_header: list[str]) -> LoadOptions:
        """Keep the options that name this file's columns, and return those for the lines."""

        def is_own(column: str) -> bool:
            is_in_lines = headers.position_of(column, lines_header) is not None
            return not is_in_lines and headers.position_of(column, self.table.header) is not None

        own: dict[str, Any] = {
            role: column
            for role in ("date", "time", "store", "customer")
            if (column := getattr(options, role)) == "" or (column and is_own(column))
        }
        keep = as_list(options.keep)
        self.options = replace(self.options, keep=list(filter(is_own, keep)), **own)
        rest: dict[str, Any] = dict.fromkeys(own, "")
        return replace(options, keep=[column for column in keep if not is_own(column)], **rest)

    def joined(self, lines: Mapping, lines_header: list[str]) -> Mapping:
        """`lines` with this file's mapping, which starts from any that it had for this header."""
        if not lines.receipt:
            raise BasketError("--orders needs a receipt number to join on; add --receipt COLUMN.")
        own_hash = header_hash(self.table)
        earlier = lines.orders if own_hash and own_hash == lines.orders_header_hash else None
        with sources.errors_naming(self.given):
            found = earlier or self._found([lines_header[at] for at in lines.receipt])
            own = with_options(found, self.table.header, self.options)
        return replace(lines, orders=own, orders_header_hash=own_hash)

    def stage(self, mapping: Mapping) -> dict[str, str]:
        """Make `orders`, one row per receipt. Returns the header of each kept column."""
        session, skip_bad_rows = self.session, self.options.skip_bad_rows
        with sources.errors_naming(self.given):
            stage_rows(session, "order_rows", self.table, mapping, skip_bad_rows, {}, "order")
            session.create_as("orders", "select distinct * from order_rows where receipt not null")
            [(repeated, unmatched)] = session.run("loading/order_problems")
            if repeated is not None:
                raise BasketError(
                    f"Its rows disagree about receipt {repeated!r}; leave one row for each receipt."
                )
        if unmatched:
            log.warning(
                "The orders file lacks %s; they are loaded without its columns.",
                counted(unmatched, "receipt"),
            )
        return {f"order_{at}": self.table.header[at] for at in mapping.keep}

    def _found(self, receipt_headers: list[str]) -> Mapping:
        """The receipt columns are best named like the lines'."""
        header = self.table.header
        found = mapping_from_header(self.table)
        for positions in (
            [headers.position_of(text, header) for text in receipt_headers],
            found.receipt,
            [headers.position_of("id", header)],
        ):
            receipt = [at for at in positions if at is not None]
            if len(receipt) == len(receipt_headers):
                roles = found.receipt_roles
                if "line_status" in found.roles:
                    roles.setdefault("order_status", found.roles["line_status"])
                return Mapping(receipt=receipt, roles=roles)
        raise BasketError(
            f"No column matches the lines' receipt number; call it {' and '.join(receipt_headers)} "
            f"here too. {headers.list_columns(header)}"
        )
