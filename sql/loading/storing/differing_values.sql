{% import "macros/loading.sql" as loading %}
-- One row per known receipt and field on which its loads do not all say the same. `fields` gives the
-- staged column of each, or none.
with both_sides as materialized (
    select
        stored.transaction_id,
{% for name, column in fields.items() %}
        stored.{{ name | identifier }} as stored_{{ loop.index }},
        {{ "staged." ~ column if column else "null" }} as given_{{ loop.index }},
{% endfor %}
    from {{ matches }} as matches
    join {{ staged.receipts }} as staged on staged.receipt_id = matches.receipt_id
    join transactions as stored on stored.transaction_id = matches.known_id
)
{% for name in fields %}
{% set stored, given = "stored_" ~ loop.index, "given_" ~ loop.index %}
{{ "union all" if not loop.first }}
select
    transaction_id, {{ name | literal }} as field,
    cast({{ stored }} as varchar) as stored, cast({{ given }} as varchar) as given,
    transaction_id in (select transaction_id from stated_values where field = {{ name | literal }}) as is_stated,
    {% if name == "store" %}
    lower({{ given }}) is distinct from lower({{ stored }}) as differs,
    {% else %}
    {{ given }} is distinct from {{ stored }} as differs,
    {% endif %}
    differs and given is not null{{ " and coalesce(given > stored, true)" if name == "occurred_at" }} as is_change
from both_sides
where differs or is_stated
{% endfor %}
