"""Sizes past which a source is refused. docs/loading.md states them."""

LINE_BYTES = 2_000_000
COLUMNS = 20_000
WORKBOOK_BYTES = 200 * 2**20
UNPACKED_WORKBOOK_BYTES = 2 * 2**30
