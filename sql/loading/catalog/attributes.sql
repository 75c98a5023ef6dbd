{% import "macros/text.sql" as text %}
-- One row per customer, attribute and value of a list of customers. An attribute keeps the spelling
-- under which it is already known.
with listed as materialized (
    select {{ text.customer("c" ~ id_at, nobody) }} as customer, * from ({{ source }})
),
given as (
{% for at, name in attributes %}
    {{ "union" if not loop.first }}
    select distinct customer, {{ name | literal }} as attribute, {{ text.tidy("c" ~ at) }} as value from listed
{% endfor %}
),
known as (select lower(attribute) as key, min(attribute) as attribute from customer_attributes group by 1)
select
    customer, coalesce(known.attribute, given.attribute) as attribute,
    case when value not in ('NULL', '\N', 'NaN', 'nan', '<NA>') then {{ text.id("value") }} end as value
from given
left join known on known.key = lower(given.attribute)
where customer is not null
