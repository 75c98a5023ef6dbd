-- A reserve's items, after receipts came or went. One that is on none keeps its place.
select
    item_id,
    max(place) as place,
    cast(sum(support_count) as bigint) as support_count,
    cast(sum(companion_count) as bigint) as companion_count
from (
    select item_id, place, support_count, companion_count from reserve_items where {{ ours }}
{% for change in changes %}
    union all
    select item_id, null, {{ change.sign }}support_count, {{ change.sign }}companion_count
    from {{ change.survey.totals }}
{% endfor %}
)
group by item_id
