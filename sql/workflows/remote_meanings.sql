{% set meanings = {
    "labels": "item_id",
    "days": "cast(occurred_at as date) as day",
    "figures": "case when coalesce(reason, '') not in ('voided line', 'not a sale') then units end as units",
    "statuses": "reason is not null as is_cancelled",
} %}
-- One row per distinct value of a group, with what the loader made of it.
select {{ roles | join(", ") }}, {{ meanings[group] }} from {{ judged }}
where kind = '{{ group }}' and copy = 0
