{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Numbers each item's receipts 0, 1, 2... and turns the number into one bit of a block of {{ 64 * words }}.
-- An itemset uses the numbers of its rarest item, which keeps its bits dense. Big baskets come
-- first: they hold most of the larger itemsets, so more of the later blocks are empty.
select
    item_1,
    receipt_id,
    cast({{ engine.divided("place", 64 * words) }}{{ " * lanes + lane" if lane_size }} as integer) as block,
    cast(({{ engine.divided("place", 64) }}) & {{ words - 1 }} as tinyint) as word,
    {{ engine.bit("(place & 63)") }} as bit
from (
    select *, row_number() over (partition by item_1{{ ", lane" if lane_size }} order by size desc) - 1 as place
    from (
        select
            item_1, receipt_id, size
{% if lane_size %}
            -- A best seller's receipts are numbered in several lanes, so that no one task gets them all.
            , ceil(support_count / {{ lane_size }}) as lanes,
                abs(hash(receipt_id) % ceil(support_count / {{ lane_size }})) as lane
{% endif %}
        from (select receipt_id, size, {{ engine.each("items") }} as item_1 from baskets) as lines
{% if lane_size %}
        join level_1 on level_1.itemset_id = lines.item_1
{% endif %}
        semi join (select distinct cast({{ engine.divided("bucket", width) }} as integer) as item
            from pair_buckets) as anchors
            on anchors.item = lines.item_1
    ) as needed
) as numbered
