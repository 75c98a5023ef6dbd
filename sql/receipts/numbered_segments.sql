-- One row per receipt of a scope that has a segment, with that segment's place in their order.
with chosen as (
    select * from ({{ segments }}) as segments
{% if not receipts.is_all %}
    where transaction_id in ({{ receipts }})
{% endif %}
)
select transaction_id, numbers.segment, place
from chosen
join (
    -- Of a segment's spellings, the commonest names it.
    select sort_key, segment, row_number() over (order by sort_key) as place
    from (
        select sort_key, segment,
            row_number() over (partition by sort_key order by count(*) desc, segment) as choice
        from chosen
        group by sort_key, segment
    ) as spellings
    where choice = 1
) as numbers using (sort_key)
