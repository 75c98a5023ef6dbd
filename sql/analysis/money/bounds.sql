{% set is_missed = column == "missed_revenue" %}
-- The wanted rows, each with the most that it could bring: on n receipts, an item brings no more than
-- its n largest lines. An item that is no longer on the receipts that the run counted has no bound.
with
steps as materialized (
    select
        item_id,
        value,
        sum(lines) over larger - lines as lines_above,
        sum(lines * value) over larger - lines * value as sum_above,
        sum(lines) over (partition by item_id) as all_lines
    from (
        select item_id, cast(coalesce(value, 0) as double) as value, sum(lines) as lines
        from (
            select item_id, {{ "amount - cost" if column == "margin" else "amount" }} as value, count(*) as lines
            from {{ lines }}
            group by all
        )
        group by all
    )
    window larger as (partition by item_id order by value desc)
),
intact as (
    from steps semi join {{ run.items }} as own on own.item_id = steps.item_id and own.support_count = all_lines
),
members as materialized (
    select {{ "wanted." ~ key }}, item_id, support_count as n
    from {{ wanted }} as wanted
    join itemset_items as members
        on members.run_id = {{ run.run_id }} and members.itemset_id = wanted.{{ "consequent_id" if is_missed else "itemset_id" }}
),
largest as (
    select asked.item_id, n, sum_above + (n - lines_above) * value as most
    from (select distinct item_id, n from members) as asked
    asof join intact on intact.item_id = asked.item_id and n > lines_above
)
-- A little is added for the rounding of doubles.
select * exclude (most, scaled), coalesce(1e-6 + scaled + 1e-9 * abs(scaled), cast('inf' as double)) as bound
from (
    select *, {{ "missed_receipts * added_confidence * abs(most) / support_count" if is_missed else "most" }} as scaled
    from {{ wanted }}
    join (
        select {{ key }}, case when count(most) = count(*) then sum(most) end as most
        from members
        left join largest using (item_id, n)
        group by {{ key }}
    ) using ({{ key }})
)
