{% import "macros/text.sql" as text %}
-- For each typed text, the items with that code; or else that name or label; or else that pattern.
with typed as (
    select place, {{ text.match_key("tidied") }} as key
    from (
        select place, {{ text.tidy("typed") }} as tidied
        from unnest({{ texts | literal }}) with ordinality as given (typed, place)
    )
),
known as (select item_id, match_key, {{ text.match_key("name") }} as name_key from {{ items }}),
matches as (
    select place, item_id, 1 as fit from typed join known on match_key = key
    union all
    select place, item_id, 2 from typed join known on name_key = key
{% if has_labels %}
    union all
    select place, item_id, 3 from typed join known on name_key || ' (' || match_key || ')' = key
{% endif %}
{% if patterns %}
    union all
    select place, item_id, 4
    from (select place, replace(replace(regexp_escape(key), '\*', '.*'), '\?', '.') as pattern
        from typed)
    join known on regexp_full_match(match_key, pattern) or regexp_full_match(name_key, pattern)
    where match_key is not null
{% endif %}
)
select place, list(distinct item_id)
from (from matches qualify fit = min(fit) over (partition by place))
group by place
