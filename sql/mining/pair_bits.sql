{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- Level 2, receipts: the self-join on the receipt, kept as bits for each candidate pair.
select
    item_1, item_2, block,
{% for word in range(words) %}
    {% set own_bit = "case when word = " ~ word ~ " then bit else 0 end" if words > 1 else "bit" %}
    bit_or({{ own_bit }}) as w{{ word }}{{ "," if not loop.last }}
{% endfor %}
from (
    select item_1, cast(item_1 as bigint) * {{ width }} as first_bucket, block, word, bit,
        {{ engine.each("items") }} as item_2
    from ({% filter indent(8) %}

{% include "mining/numbered_receipts.sql" %}{% endfilter %}

    ) as firsts
    join baskets on baskets.receipt_id = firsts.receipt_id
) as pairs
join pair_buckets on bucket = first_bucket + (item_2 & {{ width - 1 }})
where item_2 < item_1
group by item_1, item_2, block
