-- The items whose row may have to change. Each shows its commonest code and name, in the commonest
-- spelling. Ties go to mixed case, then to the alphabet, so that the order of rows and loads does
-- not matter.
with bought as materialized (
{% if is_all_bought %}
    select item_id from item_labels
    where label_id in (select label_id from load_labels where load_id > {{ after_load }})
{% else %}
    select distinct item_id from transaction_items{{ " where transaction_id > " ~ after_id if after_id }}
{% endif %}
),
-- Most items have one spelling, and need no ranking.
disputed as materialized (
    select item_id from item_labels group by item_id having count(*) > 1
{% if is_append %}
        and bool_or(label_id in (select label_id from load_labels where load_id > {{ after_load }}))
{% endif %}
),
uses as (
    select coalesce(label_id, item_id) as label_id, count(*) as uses
    from transaction_items
    where item_id in (from disputed)
    group by 1
),
rivals as (
    select
        *,
        coalesce(uses, 0) as spelling_uses,
        sum(uses) over (partition by item_id, name_key) as name_uses
    from item_labels
    semi join disputed using (item_id)
    left join uses using (label_id)
),
chosen as (
    select item_id, coalesce(code_key, name_key) as match_key, code, name
    from item_labels
    semi join bought using (item_id)
    anti join disputed using (item_id)
{% if is_append %}
    where item_id not in (select item_id from items)
{% endif %}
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
),
named as (
    select
        item_id,
        coalesce(chosen.code, chosen.name) as code,
        coalesce(catalog.name, chosen.name, chosen.code) as name,
        chosen.match_key, catalog.unit_cost, catalog.is_product as is_listed_product
    from chosen
    left join catalog_items as catalog on catalog.match_key = chosen.match_key
)
select
    *,
    coalesce(is_listed_product, case when name between '0' and ':' and not contains(name, ' ') then true
        else not regexp_full_match(lower(name), {{ not_product | literal }})
    end) as is_product
from named
