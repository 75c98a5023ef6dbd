-- A run keeps its options whole, can be one version of a series, and knows who bought its itemsets.
-- Opening the file then fills in the weights and buyers of the runs that it already holds.

alter table runs add column options varchar;
alter table runs add column run_key varchar;
alter table runs add column series varchar;
alter table runs add column version integer;
alter table runs add column knows_buyers boolean;
alter table runs add column basis varchar;

alter table run_items add column label varchar;
alter table run_items add column level varchar;
alter table run_items add column is_product boolean;
alter table run_items add column weight double;
alter table run_best_sellers add column label varchar;

create table itemset_buyers (
    run_id integer, itemset_id integer, customers bigint, squared_receipts bigint, most_by_one bigint
);
