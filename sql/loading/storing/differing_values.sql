{% import "macros/loading.sql" as loading %}
-- One row per known receipt and field on which its loads do not all say the same. `fields` gives the
-- staged column of each, or none.
with cells as (
    select stored.transaction_id, unnest([
{% for name, column in fields.items() %}
        {
            'field': {{ name | literal }},
            'stored': cast(stored.{{ name | identifier }} as varchar),
            'given': cast({{ "staged." ~ column if column else "null" }} as varchar)
        },
{% endfor %}
    ], recursive := true)
    from {{ matches }} as matches
    join {{ staged.receipts }} as staged on staged.receipt_id = matches.receipt_id
    join transactions as stored on stored.transaction_id = matches.known_id
)
select
    cells.*,
    stated.field is not null as is_stated,
    if(cells.field = 'store', lower(given) is distinct from lower(stored), given is distinct from stored)
        as differs,
    -- Of two times, the later is the more exact.
    differs and given is not null and (cells.field <> 'occurred_at' or coalesce(given > stored, true))
        as is_change
from cells
left join (select distinct transaction_id, field from stated_values) as stated
    on stated.transaction_id = cells.transaction_id and stated.field = cells.field
where differs or is_stated
