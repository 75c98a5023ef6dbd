-- How a peer's Parquet files differ from our last run. Peers give support as a count or as a share.
with
runs as (from main.runs where run_id = (select max(run_id) from main.runs)),
itemsets as (from main.itemsets where run_id = (select max(run_id) from main.runs)),
itemset_items as (from main.itemset_items where run_id = (select max(run_id) from main.runs)),
run_items as (from main.run_items where run_id = (select max(run_id) from main.runs)),
rules as (from main.rules where run_id = (select max(run_id) from main.runs)),
theirs as (
    select list_sort(list(cast(labels.item as varchar))) as codes, min(support) as support
    from (
        select file_row_number as itemset, unnest(items) as code, support
        from read_parquet('itemsets.parquet', file_row_number = true)
        where len(items) > 1
    )
    join read_parquet('items.parquet', file_row_number = true) as labels on labels.file_row_number = code
    group by itemset
),
their_counts as (
    select codes, round(support * if(max(support) over () <= 1, transaction_count, 1)) as support_count
    from theirs, runs
),
our_counts as (
    select list_sort(list(code)) as codes, min(itemsets.support_count) as support_count
    from itemsets
    join itemset_items using (itemset_id)
    join run_items using (item_id)
    where size > 1
    group by itemsets.itemset_id
)
select
    (select count(*) from our_counts full join their_counts using (codes)
        where our_counts.support_count is distinct from their_counts.support_count),
    (select count(*) from rules),
    (select count(*) from 'rules.parquet'),
    (select coalesce(sum(confidence), 0) from rules),
    (select coalesce(sum(confidence), 0) from 'rules.parquet')
