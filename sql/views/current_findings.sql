{% set most = 10 %}
{% set most_links = most - most // 3 %}
{% macro items(link) %}struct_extract({{ link }}, 'item_ids'){% endmacro %}

{# The members of the list `links` that share no item with the list of items `used`. #}
{% macro apart(links, used) -%}
list_filter({{ links }}, lambda link: not list_has_any({{ items("link") }}, {{ used }}))
{%- endmacro %}

{% macro items_of(links) -%}
flatten(list_transform({{ links }}, lambda link: {{ items("link") }}))
{%- endmacro %}

{# Goes down the list `rest`, and moves to the list `taken` each link that shares no item with those
   before. The steps are written out, because DuckDB takes minutes to plan a recursion here. #}
{% macro walk(start) -%}
{% for _ in range(most) %}
select * exclude (used) replace (taken || rest[:1] as taken, {{ apart("rest[2:]", "used") }} as rest)
from (select *, {{ items("rest[1]") }} as used from (
{% endfor %}
{{ start }}
{{ "))" * most }}
{%- endmacro %}

{% set ranked %}
select
    coalesce(list(link order by place) filter (where not is_within_range), []) as rest,
    coalesce(list(link order by place) filter (where is_within_range), []) as variants,
    rest[:0] as taken
from (
    select run_id, place, is_within_range, struct_pack(link := current_links, item_ids := item_ids) as link
    from current_links
    join (
        -- An item that the run was mined --with is in every finding.
        select run_id, itemset_id, list_distinct(list(case when not is_required then item_id end)) as item_ids
        from itemset_items
        join (select run_id, item_id, is_required from run_items) using (run_id, item_id)
        group by run_id, itemset_id
    ) using (run_id, itemset_id)
)
group by run_id
{% endset %}

{% set after_links %}
select sure, spare, {{ apart("variants", "used") }} as rest, sure[:0] as taken
from (
    select taken[:{{ most_links }}] as sure, taken[{{ most_links + 1 }}:] as spare, variants,
        {{ items_of("taken[:" ~ most_links ~ "]") }} as used
    from ({{ walk(ranked) }})
)
{% endset %}
-- What analysis/findings.py chooses, in one query: links across ranges, and then those within one,
-- which get a third of the places. Either kind takes the places that the other leaves empty.
select * exclude (own_place) replace (cast(own_place as integer) as place)
from (
    select unnest(struct_extract(finding, 'link')), own_place
    from (
        select unnest(findings) as finding, unnest(range(1, len(findings) + 1)) as own_place
        from (
            select sure || {{ apart("spare", "used") }}[:{{ most }} - len(sure) - len(variants)] || variants as findings
            from (
                select *, {{ items_of("variants") }} as used
                from (select sure, spare, taken[:{{ most }} - len(sure)] as variants from ({{ walk(after_links) }}))
            )
        )
    )
)
