-- One row per sampled itemset, with the receipts from first to last that hold all its members.
-- A block of receipts is a string of bits: one string for each item, and one for each run.
{% set block = "transaction_id // " ~ block_size ~ " as block" %}
{% set bits = "bitstring_agg(transaction_id % " ~ block_size ~ ", 0, " ~ (block_size - 1) ~ ") as bits" %}
{% set item = "products.item_id" if grouping_run else "purchases.item_id" %}
with
members as materialized (from {{ sample }} where {{ wanted }}),
bought as (
    select {{ item }}, {{ block }}, {{ bits }}
    from transaction_items as purchases
{% if grouping_run %}
    join run_item_products as products
        on products.run_id = {{ grouping_run }} and product_id = purchases.item_id
{% endif %}
    semi join members on members.item_id = {{ item }}
    where transaction_id between {{ first }} and {{ last }}
    group by all
),
counted as (
    select run_id, {{ block }}, {{ bits }}
    from {{ receipts }}
    where transaction_id between {{ first }} and {{ last }} and run_id in (select run_id from members)
    group by all
),
together as (
    select run_id, itemset_id, block, bit_and(bits) as bits
    from members
    join bought using (item_id)
    group by run_id, itemset_id, size, block
    having count(*) = size
)
select run_id, itemset_id, cast(sum(bit_count(together.bits & counted.bits)) as bigint) as found
from together
join counted using (run_id, block)
group by all
