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

{# Lines meet their spellings by the cells as written; `left` is what their names start with. #}
{% macro same_spelling(left, right, rows) -%}
{% for column in rows.item_columns -%}
{{ " and " if not loop.first }}{{ left }}{{ column }} {{ "is not distinct from" if loop.length > 1 else "=" }} {{ right }}.written_{{ column }}
{%- endfor %}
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

{# What one row says of its order: true, false, or NULL where a continuation row leaves it blank. #}
{% macro is_cancelled(columns) -%}
case when coalesce({{ ["cancelled", "order_status"] | select("in", columns) | join(", ") }}) is not null then false
{% if "cancelled" in columns %} or {{ is_set("cancelled") }}{% endif %}
{% if "order_status" in columns %} or {{ says_cancelled("order_status") }} or {{ says_returned("order_status") }}{% endif %}
 end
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

{# Copies these stored receipts' lines to unmerged_lines, unless they are there already. #}
{% macro keep_unmerged(receipts) -%}
insert into unmerged_lines (transaction_id, label_id, quantity, amount)
select transaction_id, coalesce(label_id, item_id), quantity, amount
from transaction_items
anti join unmerged_lines using (transaction_id)
semi join {{ receipts }} using (transaction_id);
{%- endmacro %}

{# Among the spellings of one item on one receipt, the first in this order is recorded. #}
{% macro label_order(labels) -%}
cast(row_number() over (order by {{ labels }}.name nulls last, {{ labels }}.code) as integer)
{%- endmacro %}

{# Staged receipts as rows of `transactions`. #}
{% macro receipt_rows(staged) -%}
select
    receipt_id as transaction_id, number as receipt, occurred_at, store, customer,
{% for column, name in staged.rows.kept.items() %}
    {{ column }} as {{ name | identifier }},
{% endfor %}
from {{ staged.receipts }}
{%- endmacro %}
