-- What a named run keeps between refreshes, so that only new receipts have to be counted.

create table reserves (series varchar, counted_by integer, least_count bigint);
create table reserve_receipts (series varchar, first_id bigint, last_id bigint);
create table reserve_items (
    series varchar, item_id integer, place integer, support_count bigint, companion_count bigint
);
create table reserve_itemsets (series varchar, item_ids integer[], support_count bigint);
create table reserve_baskets (
    series varchar, transaction_id bigint, fingerprint ubigint using compression uncompressed
);
