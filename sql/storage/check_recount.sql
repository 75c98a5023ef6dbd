-- Counts a run's items, and a sample of its larger itemsets, by the definition of support. It shares
-- nothing with the miner. A count may be off by no more than the receipts that commands have changed.
with
{% include "storage/check_history.sql" %},
receipts as materialized (
    select transactions.transaction_id
    from transactions
    asof join (from run_receipts where run_id = {{ run_id }}) as ranges on transaction_id >= first_id
    where transaction_id <= last_id
),
changes as (
    select
        -- With no command to explain them, missing receipts excuse nothing.
        case when has_unloaded or exists (from replaced_transactions) or exists (from movable_labels)
            then transaction_count - (select count(*) from receipts) else 0 end as gone,
        case when has_unloaded or exists (from loads where loaded_at >= mined_at)
            then (select count(*) from receipts semi join reworkable using (transaction_id))
            else 0 end as reworked
    from runs, history
    where run_id = {{ run_id }}
),
lines as not materialized (
{% if is_category_run %}
    select distinct transaction_id, products.item_id
    from transaction_items as purchases
    join run_item_products as products on run_id = {{ run_id }} and product_id = purchases.item_id
{% else %}
    select transaction_id, item_id
    from transaction_items
{% endif %}
    semi join receipts using (transaction_id)
),
sampled as materialized (
    select itemset_id, size, support_count
    from itemsets
    where run_id = {{ run_id }}
    qualify size = 1 or row_number() over (partition by size order by hash(itemset_id)) <= {{ sampled }}
),
members as (
    select itemset_id, size, item_id from itemset_items join sampled using (itemset_id)
    where run_id = {{ run_id }}
),
found as (
    select itemset_id, count(*) as found from lines join members using (item_id) where size = 1
    group by all
    union all
    select itemset_id, count(*)
    from (
        select itemset_id
        from lines
        join members using (item_id)
        where size > 1
        group by itemset_id, size, transaction_id
        having count(*) = size
    )
    group by all
),
compared as (
    select 'itemset ' || itemset_id as subject, support_count as stored, coalesce(found, 0) as found
    from sampled
    left join found using (itemset_id)
{% if counts_every_item %}
    union all
    -- This also covers the purchases of items that are not frequent.
    select 'the number of purchases', coalesce(sum(size * receipts), 0), (select count(*) from lines)
    from run_basket_sizes
    where run_id = {{ run_id }}
    having (select gone + reworked from changes) = 0
{% endif %}
),
judged as (
    select *, found not between stored - gone - reworked and stored + reworked as is_wrong
    from compared, changes
)
select
    (select gone from changes) as gone,
    (select count(*) from sampled) as recounted,
    count(*) filter (where found <> stored) as differing,
    count(*) filter (where is_wrong) as wrong,
    min(concat(subject, ' (stored ', stored, ', recounted ', found, ')'))
        filter (where is_wrong) as example
from judged
