{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Numbers each item's receipts 0, 1, 2... An itemset uses the numbers of its rarest item,
-- which keeps its bits dense. Big baskets come first: they hold most of the larger itemsets,
-- so more of the later blocks are empty.
select item_1{{ lanes }}, {{ engine.numbered("receipts", "place", "receipt_id") }}
from (
    select
        item_1,
{% if lane_size %}
        -- A best seller's receipts are numbered in several lanes, so that no one task gets them all.
        ceil(support_count / {{ lane_size }}) as lanes,
        abs(hash(receipt_id) % ceil(support_count / {{ lane_size }})) as lane,
{% endif %}
        {{ engine.list_of("receipt_id") }} as receipts
    from (
        select receipt_id, {{ engine.each("items") }} as item_1
        from (select * from {{ batched }} {{ engine.roughly_by("size desc") }}) as big_first
    ) as lines
    join {{ anchors }} as anchors on anchors.itemset_id = lines.item_1
    group by {{ "1, 2, 3" if lane_size else "item_1" }}
) as receipts_of_items
