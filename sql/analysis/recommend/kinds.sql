{% import "macros/text.sql" as text %}
-- One row per item that is a product, with its place by sales if it may be offered, and what the
-- filters need to know. Variants have names that are alike, and lie on one shelf of the catalog.
with
{% if across %}
categories as (
    select item_id, min({{ text.match_key("category") }}) as category
    from {{ products }}
    join catalog_categories as catalog using (match_key)
    where catalog.level = {{ across | literal }}
    group by item_id
    having count(distinct {{ text.match_key("category") }}) = 1
),
{% endif %}
kinds as (
    select
        *,
        {{ "item_id in (" ~ inside ~ ")" if inside else "true" }}
            {{ "and category is not null" if across }} as is_offered
    from (select item_id, receipts, receipts as support_count, weight from {{ items }} where is_product)
{% if across %}
    left join categories using (item_id)
{% endif %}
{% if ranges %}
    join (select * replace (cast(null as varchar) as range_key), range_key as shelf from ({{ ranges }}))
        using (item_id)
{% endif %}
)
select
    * exclude (is_offered),
    if(is_offered, row_number() over (order by is_offered desc, receipts desc, item_id), null) as place
from kinds
