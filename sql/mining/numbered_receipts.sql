{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Numbers each item's receipts 0, 1, 2... An itemset uses the numbers of its rarest item, which
-- keeps its bits dense. Big baskets come first: they hold most of the larger itemsets, so more of
-- the later blocks are empty.
select item_1, {{ "lanes, lane, " if lane_size }}{{ engine.numbered("receipts", "place", "receipt_id") }}
from (
    select item_1, {{ "lanes, lane, " if lane_size }}{{ engine.list_of("receipt_id") }} as receipts
    from (
        select item_1, receipt_id
{% if lane_size %}
            -- A best seller's receipts are numbered in several lanes, so that no one task gets them all.
            , ceil(support_count / {{ lane_size }}) as lanes,
            abs(hash(receipt_id) % ceil(support_count / {{ lane_size }})) as lane
{% endif %}
        from (
            select receipt_id, {{ engine.each("items") }} as item_1
            from (select * from baskets{{ in_batch }} {{ engine.roughly_by("size desc") }}) as baskets
        ) as lines
        join anchors on anchors.itemset_id = lines.item_1
    ) as needed
    group by item_1{{ ", lanes, lane" if lane_size }}
) as receipts_of_items
