-- What each table and column means is in sql/views/comments.toml.
-- Only small tables have keys: on large ones they cost 30 times the load time, and foreign keys
-- block deletes. `basketsql check` proves the rest.
-- Where the best compression is known it is named, because trying them all takes much of a load's
-- time. Text that never repeats gains little from any.

create table id_counters (name varchar primary key, last_id bigint not null);
insert into id_counters values ('load', 0), ('label', 0), ('transaction', 0), ('run', 0);

create table loads (
    load_id integer primary key,
    source varchar not null,
    loaded_at timestamp not null,
    rows_read bigint not null,
    rows_loaded bigint not null,
    rows_merged bigint not null,
    rows_known bigint not null,
    rows_skipped bigint not null,
    receipts_added bigint not null,
    receipts_known bigint not null,
    content_hash varchar not null,
    header_hash varchar,
    mapping varchar not null
);

create table input_files (path varchar primary key);

create table skipped_rows (
    load_id integer, line_number bigint, reason varchar, receipt varchar, occurred_at timestamp,
    store varchar, label_id integer, code varchar, name varchar,
    quantity decimal(18, 6), amount decimal(18, 6)
);

create table item_labels (
    label_id integer,
    code varchar using compression uncompressed,
    name varchar using compression uncompressed,
    code_key varchar using compression uncompressed,
    name_key varchar using compression uncompressed,
    own_item_id integer,
    item_id integer
);
create table load_labels (load_id integer, label_id integer);

create table items (
    item_id integer,
    code varchar using compression uncompressed,
    name varchar using compression uncompressed,
    unit_cost decimal(18, 6),
    match_key varchar using compression uncompressed
);
create table catalog_items (match_key varchar, name varchar, unit_cost decimal(18, 6));
create table catalog_categories (match_key varchar, level varchar, category varchar);

create table transactions (
    transaction_id bigint,
    receipt varchar using compression uncompressed,
    occurred_at timestamp,
    store varchar,
    customer varchar
);
create table load_transactions (load_id integer, transaction_id bigint);
create table transaction_items (
    transaction_id bigint using compression bitpacking,
    item_id integer using compression bitpacking,
    quantity decimal(18, 6),
    amount decimal(18, 6),
    label_id integer using compression rle
);
create table unmerged_lines (
    transaction_id bigint, label_id integer, quantity decimal(18, 6), amount decimal(18, 6)
);
create table replaced_transactions (
    load_id integer, replaced_by_load_id integer,
    transaction_id bigint, receipt varchar, occurred_at timestamp, store varchar, customer varchar
);

create table runs (
    run_id integer primary key,
    name varchar,
    mined_at timestamp not null,
    seconds double not null,
    scope varchar not null,
    transaction_count bigint not null,
    min_count bigint not null,
    min_confidence double not null,
    itemset_count bigint not null,
    rule_count bigint not null,
    min_support varchar not null,
    max_size integer,
    max_consequent integer not null,
    max_basket_size integer,
    since date,
    until date,
    stores varchar,
    condition varchar,
    segment_by varchar,
    segment varchar,
    level varchar,
    excluded_items varchar,
    with_items varchar,
    engine varchar not null,
    remote_source varchar,
    rules_tested double not null,
    companion_count bigint not null
);

create table run_receipts (run_id integer, first_id bigint, last_id bigint);
create table run_basket_sizes (run_id integer, size integer, receipts bigint);
create table run_best_sellers (
    run_id integer, item_id integer, code varchar, name varchar, support_count bigint
);
create table run_items (
    run_id integer, item_id integer, code varchar, name varchar, match_key varchar,
    itemset_id integer, support_count bigint, companion_count bigint, is_required boolean
);
create table run_item_products (run_id integer, item_id integer, product_id integer);
create table itemsets (
    run_id integer, itemset_id integer, size integer, support_count bigint, is_helper boolean
);
create table itemset_items (run_id integer, itemset_id integer, item_id integer, rest_id integer);
create table rules (
    run_id integer, rule_id integer, itemset_id integer, antecedent_id integer,
    consequent_id integer, support_count bigint, support double, confidence double, lift double
);

create schema saved;
create table saved_queries (
    name varchar primary key, saved_at timestamp not null, query varchar not null
);
