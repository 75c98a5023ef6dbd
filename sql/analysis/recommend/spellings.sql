{% import "macros/text.sql" as text %}
-- One row per key that means something: the items with that code, or else that name or label.
with spelt as (
    select
        item_id,
        unnest([1, 2, 3]) as fit,
        unnest([match_key, name_key, name_key || ' (' || match_key || ')']) as key,
        unnest([code, name, name || ' (' || code || ')']) as spelling
    from (select *, {{ text.match_key("name") }} as name_key from {{ words }})
)
select key, list(distinct item_id) as item_ids, list(distinct spelling) as spellings
from (from spelt qualify fit = min(fit) over (partition by key))
group by key
