{% import "macros/names.sql" as names %}
-- One row per item of a vocabulary, with the label that tells it from the others.
select *, {{ names.label() }} as label
from (
{% if is_grouped %}
    select item_id, code, name, match_key, level, bool_or(is_product) as is_product
    from {{ members }}
    group by all
{% else %}
    select item_id, code, name, match_key, level, is_product from {{ members }}
{% endif %}
)
