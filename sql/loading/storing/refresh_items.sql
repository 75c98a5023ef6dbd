-- An item shows its commonest code and name, in the commonest spelling. Ties go to mixed case,
-- then to the alphabet, so that the order of rows and loads does not matter.
delete from items;

insert into items (item_id, code, name, unit_cost, match_key)
with uses as (
    -- In two parts, so that each can count in an array.
    select item_id as label_id, count(*) as uses
    from transaction_items where label_id is null group by item_id
    union all
    select label_id, count(*) from transaction_items where label_id is not null group by label_id
),
labels as materialized (from item_labels left join uses using (label_id)),
-- Most items have one spelling, and need no ranking.
disputed as materialized (select item_id from item_labels group by item_id having count(*) > 1),
rivals as (
    select
        *,
        coalesce(uses, 0) as spelling_uses,
        sum(uses) over (partition by item_id, name_key) as name_uses
    from labels
    semi join disputed using (item_id)
),
chosen as (
    select item_id, coalesce(code_key, name_key) as match_key, code, name
    from labels
    anti join disputed using (item_id)
    where uses > 0
    union all
    select
        item_id,
        min(coalesce(code_key, name_key)) filter (where own_item_id = item_id) as match_key,
        min({'rank': -spelling_uses, 'text': code}) filter (where code is not null).text as code,
        min({
            'rank': -coalesce(name_uses, 0), 'key': name_key, 'spelling_rank': -spelling_uses,
            'shouts': name = upper(name), 'text': name
        }) filter (where name is not null).text as name
    from rivals
    group by item_id
    having max(uses) > 0
)
select
    item_id,
    coalesce(chosen.code, chosen.name),
    coalesce(catalog.name, chosen.name, chosen.code),
    catalog.unit_cost,
    match_key
from chosen
left join catalog_items as catalog using (match_key)
order by item_id
