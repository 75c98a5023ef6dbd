{% import "macros/text.sql" as text %}
-- One row per basket of a file, with its items found by code, or else by name.
with names as (
    select {{ text.match_key("name") }} as name_key, item_id
    from basket_words
    where name_key not in (select match_key from basket_words)
),
words as (select match_key, item_id from basket_words union from names)
select
    basket_id,
    min(basket) as basket,
    list_distinct(list(case when item_id > 0 then item_id end)) as item_ids,
    list(code) filter (where item_id is null) as unknown
from {{ lines }}
left join words using (match_key)
group by basket_id
