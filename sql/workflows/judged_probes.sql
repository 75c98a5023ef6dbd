-- What the loader made of each probe, and from that one table for each group.
create or replace temp table judged as
select probes.*, outcome.* exclude (receipt)
from probes
left join (
    select receipt, occurred_at, item_id, quantity as units, null as reason
    from {{ catalog }}.transactions
    join {{ catalog }}.transaction_items using (transaction_id)
    union all
    select receipt, occurred_at, null, quantity, reason from {{ catalog }}.skipped_rows
) as outcome on split_part(receipt, ' / ', 1) = probe;

create or replace temp table items as
from {{ catalog }}.items where item_id in (select item_id from judged where kind = 'labels');

{% set meanings = {
    "labels": "item_id",
    "days": "cast(occurred_at as date) as day",
    "figures": "case when reason is distinct from 'voided line' then units end as units",
    "statuses": "reason is not null as is_cancelled",
} %}
{% for group, members in groups.items() %}
create or replace temp table {{ group }} as
select {{ members | join(", ") }}, {{ meanings[group] }} from judged
where kind = '{{ group }}' and copy = 0;
{% endfor %}
