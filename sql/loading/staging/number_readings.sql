-- One row per distinct text in each numeric column, read with either decimal mark. A reading is
-- NULL where the marks do not stand as that convention puts them.
{% set currency = "[A-Z]{0,3}\\p{Sc}|[A-Z]{3}|(?i:kr|fr|rs|rp|zł|kč|ft|tl|руб|р|元|円|원)\\.?|R" %}
{% set unit = "%|,-|(?i:x|pcs?|ea|each|units?|stk|kg|g|l|ml|lbs?|oz)\\.?" %}
with cells as (
{% for role in roles %}
    {{ "union all" if not loop.first }}
    select distinct '{{ role }}' as role, {{ role }} as text
    from {{ table }} where {{ role }} is not null
{% endfor %}
),
parts as (
    select
        *,
        case when regexp_full_match(text, '[0-9.]+') then text
            else translate(
                regexp_replace(text, '[\s\pZ''’]', '', 'g'),
                '−–．，０１２３４５６７８９', '--.,0123456789'
            )
        end as squeezed,
        case when squeezed = text and regexp_full_match(text, '[0-9.]+') then text
            else regexp_extract(
                squeezed,
                '^[-+(]?(?:{{ currency }})?[-+(]?([0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?)'
                    || '\.?\)?(?:{{ currency }}|{{ unit }})?[-)]?$',
                1
            )
        end as digits,
        case when regexp_matches(squeezed, '^[^0-9]*[-(]|[^,]-$') then -1 else 1 end as sign
    from cells
)
select
    role,
    text,
    squeezed = '' or list_contains({{ missing | literal }}, lower(trim(text))) as is_missing,
    sign * case when regexp_full_match(digits, '(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?([eE].*)?')
        then try_cast(replace(digits, ',', '') as decimal(18, 6))
    end as with_point,
    sign * case when regexp_full_match(digits, '(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?')
        then try_cast(replace(replace(digits, '.', ''), ',', '.') as decimal(18, 6))
    end as with_comma
from parts
