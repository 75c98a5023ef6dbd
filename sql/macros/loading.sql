{# A join condition on columns that may be NULL. #}
{% macro same(left, right, columns) -%}
{% for column in columns -%}
{{ " and " if not loop.first }}{{ left }}.{{ column }} is not distinct from {{ right }}.{{ column }}
{%- endfor %}
{%- endmacro %}

{# As `same`, where one side's key is never all NULL. Plain equality lets DuckDB join by an array. #}
{% macro same_key(left, right, columns) -%}
{{ same(left, right, columns) if columns | length > 1 else left ~ "." ~ columns[0] ~ " = " ~ right ~ "." ~ columns[0] }}
{%- endmacro %}

{# A flag may also be written as a date, an amount or a reason. #}
{% macro is_set(flag) -%}
coalesce(not regexp_full_match(
    lower(trim({{ flag }})),
    '\p{Sc}?[-0.,: ]*|f|false|falsch|faux|n|no|nein|non|not\b.*|null|none|na[nt]?|n/a|\\n'
), false)
{%- endmacro %}

{% macro says_cancelled(status) -%}
coalesce(regexp_full_match(
    lower(trim({{ status }})),
    '(wc-|post.?)?(cancel(l?ed|lation)?|void(ed)?|failed|declined|expired|trash|deleted)'
        || '|storn(o|iert)'
), false)
{%- endmacro %}

{% macro says_returned(status) -%}
coalesce(regexp_full_match(
    lower(trim({{ status }})),
    '(wc-|sales? )?(refund|return)(ed|s)?|credit.?(note|memo)|retoure|gutschrift'
), false)
{%- endmacro %}

{# A spreadsheet shows a long id as 9.00001E+17, and saves it so. #}
{% macro is_rounded(id) -%}
coalesce(contains({{ id }}, '+') and regexp_full_match({{ id }}, '\d([.,]\d+)?[eE]\+\d\d'), false)
{%- endmacro %}

{# Tills reuse numbers, so a receipt is its number with its store and day. #}
{% macro same_receipt(left, right) -%}
{{ left }}.receipt = {{ right }}.receipt
    and lower({{ left }}.store) is not distinct from lower({{ right }}.store)
    and cast({{ left }}.occurred_at as date) is not distinct from cast({{ right }}.occurred_at as date)
{%- endmacro %}

{# A staged receipt has a verdict if its key is stored already. #}
{% macro is_new_receipt(has_verdicts) -%}
{{ "receipt_id not in (select receipt_id from verdicts)" if has_verdicts else "true" }}
{%- endmacro %}

{# Among the spellings of one item on one receipt, the first in this order is recorded. #}
{% macro label_order(labels) -%}
cast(row_number() over (order by {{ labels }}.name nulls last, {{ labels }}.code) as integer)
{%- endmacro %}
