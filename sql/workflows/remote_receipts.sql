{% macro sole(column, window) -%}
coalesce({{ column }}, case
    when min({{ column }}) over {{ window }} = max({{ column }}) over {{ window }}
    then min({{ column }}) over {{ window }}
end)
{%- endmacro %}
-- Spark SQL. One row per receipt with a purchase: its number with its store and day, and its items.
with judged as (
    select /*+ repartition(receipt) */
        receipt,
        item_id,
        {{ "units" if "figures" in groups else "1 as units" }},
        {{ "store" if "store" in roles else "cast(null as string) as store" }},
{% if "statuses" in groups %}
        case when coalesce(source.{{ groups.statuses | join(", source.") }}) is not null
            then is_cancelled end as is_cancelled,
{% endif %}
{% if "days" in groups %}
        case half_of_day when 'A' then clock_hour % 12 when 'P' then clock_hour % 12 + 12
            else clock_hour end as hour_of_day,
        day
{% else %}
        cast(null as int) as hour_of_day,
        cast(null as date) as day
{% endif %}
    from {{ rows }} as source
{% for group, members in groups.items() %}
    join {{ meanings[group] }} as {{ group }} on {% for role in members %}{{ " and " if not loop.first }}{{ group }}.{{ role }} <=> source.{{ role }}{% endfor %}

{% endfor %}
    where receipt is not null
),
-- A table has no order of rows, so a blank cell is filled only where its receipt has one value.
dated as (
    select * except (day),
        {{ sole("day", "(partition by receipt)") if "date" in has_blanks else "day" }} as day
    from judged
),
placed as (
    select * except (store),
        {{ sole("store", "(partition by receipt, day)") if "store" in has_blanks else "store" }} as store
    from dated
),
purchases as (
    select receipt, day, lower(store) as store_key, item_id, min(store) as store,
        min(hour_of_day) as hour_of_day
    from (
{% if "statuses" in groups %}
        select *, coalesce(is_cancelled,
            bool_and(is_cancelled) over (partition by receipt, day, lower(store)), false) as is_void
{% else %}
        select *, false as is_void
{% endif %}
        from placed
    )
    where item_id is not null and not is_void
    group by receipt, day, lower(store), item_id
    having sum(units) > 0
)
select
    monotonically_increasing_id() as transaction_id,
    cast(day as timestamp_ntz) + make_dt_interval(0, coalesce(min(hour_of_day), 0)) as occurred_at,
    min(store) as store,
    collect_list(item_id) as item_ids
from purchases
group by receipt, day, store_key
