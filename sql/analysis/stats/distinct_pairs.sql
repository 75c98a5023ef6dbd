{% import "dialects/duckdb.sql" as engine %}
{% macro pairs(ranks) -%}
select a, unnest(ranks) as b from (select ranks, unnest(ranks) as a from (select {{ ranks }} as ranks from baskets))
{%- endmacro %}
{% set in_array = 64 * words %}
-- How many different pairs occur. A pair with one of the {{ in_array }} best sellers is a bit in an
-- array, which needs no hashing. The others are few, and seldom come twice.
with baskets as materialized (
    select list(rank) as ranks
    from {{ lines }}
    join {{ sales }} using (item_id)
    group by transaction_id
)
select (
    select coalesce(sum(bit_count(partners)), 0)
    from (
        select bit_or(cast(1 as ubigint) << cast(b & 63 as ubigint)) as partners
        from ({{ pairs("ranks") }})
        where b < a and b < {{ in_array }}
        group by {{ engine.within("((b >> 6) * " ~ items ~ " + a)", words * items) }}
    )
) + (
    select count(distinct cast(a as bigint) * {{ items }} + b)
    from ({{ pairs("list_filter(ranks, lambda rank: rank >= " ~ in_array ~ ")") }})
    where b < a
)
