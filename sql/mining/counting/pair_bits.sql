{% import "dialects/" ~ dialect ~ ".sql" as engine %}
{% import "macros/levels.sql" as levels %}
{% set bucket_type = "integer" if width * (item_count + 1) < 2 ** 31 else "bigint" %}
{% set batched = levels.in_batch(baskets, batch) ~ " as baskets" %}
{% set block_bits = words * word_bits %}
{% set lanes = ", lanes, lane" if lane_size else "" %}
{% set block = engine.divided("place", block_bits) ~ (" * lanes + lane" if lane_size else "") %}
-- Level 2, receipts: the self-join on the receipt, kept as bits for each candidate pair.
select
    item_1,
    item_2,
    cast({{ first_block ~ " + " if first_block }}{{ block }} as integer) as block,
{% for word in range(words) %}
    bit_or(w{{ word }}) as w{{ word }}{{ "," if not loop.last }}
{% endfor %}
from (
    select
        item_1, place{{ lanes }},
        cast(item_1 as {{ bucket_type }}) * {{ width }} as first_bucket,
        {{ engine.each("items") }} as item_2
    from ({% filter indent(8) %}

{% include "mining/counting/numbered_receipts.sql" %}{% endfilter %}

    ) as firsts
    join {{ batched }} on baskets.receipt_id = firsts.receipt_id
) as pairs
join {{ buckets }} on cast(bucket as {{ bucket_type }}) = {{ levels.bucket(width, item_count) }}
join ({% filter indent(4) %}

{% include "mining/counting/spots.sql" %}{% endfilter %}

) as spots on spot = (place & {{ block_bits - 1 }})
where item_2 < item_1
group by 1, 2, 3
