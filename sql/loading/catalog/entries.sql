{% import "macros/text.sql" as text %}
-- One row per catalog row and item that it describes: by code, or else by name.
with keyed as (
    select
        *,
        {{ text.match_key("item") }} as item_key,
{% if "name" in roles %}
        {{ text.match_key("name") }} as name_key
{% else %}
        cast(null as varchar) as name,
        item_key as name_key
{% endif %}
    from {{ rows }}
    where item is not null
),
by_name as (
    select distinct labels.name_key, items.match_key
    from item_labels as labels
    join (select item_id, match_key from items) as items using (item_id)
    -- A catalog with codes of its own may name only the items that lack one.
    where items.match_key not in (select item_key from keyed)
        {{ "and items.match_key = labels.name_key" if "name" in roles }}
)
select
    keyed.* exclude (item, item_key, name_key),
    item as code,
    coalesce(by_name.match_key, item_key) as match_key,
    {{ "numbers.value" if "cost" in roles else "cast(null as decimal(18, 6))" }} as unit_cost,
{% if "is_product" in roles %}
    case when lower(is_product) in {{ yes | literal }} then true when lower(is_product) in {{ no | literal }} then false end
{% else %}
    cast(null as boolean)
{% endif %}
        as is_listed_product
from keyed
left join by_name
    on by_name.name_key = keyed.name_key and item_key not in (select match_key from items)
{% if "cost" in roles %}
left join {{ numbers }} as numbers on numbers.text = keyed.cost
{% endif %}
