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

{# What one row says of its order: true, false, or NULL where a continuation row leaves it blank. #}
{% macro is_cancelled(rows, statuses) -%}
case when coalesce({{ rows.among("cancelled", "order_status") | join(", ") }}) is not null then false
{% if "cancelled" in rows.columns %} or {{ is_set("cancelled") }}{% endif %}
{% if "order_status" in rows.columns %} or {{ is_among("order_status", statuses.unsold) }}{% endif %}
 end
{%- endmacro %}

{% macro is_among(column, texts) -%}
{{ "coalesce(" ~ column ~ " in (" ~ texts | map("literal") | join(", ") ~ "), false)" if texts else "false" }}
{%- endmacro %}

{# A spreadsheet shows a long id as 9.00001E+17, and saves it so. #}
{% macro is_rounded(id) -%}
coalesce(contains({{ id }}, '+') and regexp_full_match({{ id }}, '\d([.,]\d+)?[eE]\+\d\d'), false)
{%- endmacro %}

{# Tills reuse numbers, so a receipt is its number with its store and day. What one side does not
   know tells nothing, and a sale may run past midnight. #}
{% macro same_receipt(left, right) -%}
{{ left }}.receipt = {{ right }}.receipt
    and coalesce(lower({{ left }}.store) = lower({{ right }}.store), true)
    and coalesce(
        cast({{ left }}.occurred_at as date) = cast({{ right }}.occurred_at as date)
        or ({{ has_clock(left) }} and {{ has_clock(right) }}
            and abs(epoch({{ left }}.occurred_at - {{ right }}.occurred_at)) <= {{ longest_pause() }}),
        true
    )
{%- endmacro %}

{# The seconds that may pass between two lines of one sale. #}
{% macro longest_pause() %}10800{% endmacro %}

{% macro has_clock(rows) -%}
cast({{ rows }}.occurred_at as time) <> time '00:00'
{%- endmacro %}

{# The receipts of a table with their tills, and without the columns that users have named. #}
{% macro keyed(table) -%}
(
    select
        source.transaction_id, source.receipt, source.occurred_at, source.store, source.customer,
        tills.till{{ ", source.load_id, source.replaced_by_load_id" if table == "replaced_transactions" }}
    from {{ table }} as source
    left join transaction_tills as tills on tills.transaction_id = source.transaction_id
)
{%- endmacro %}

{% macro same_sale(left, right) -%}
{{ same_receipt(left, right) }} and coalesce({{ left }}.till = {{ right }}.till, true)
{%- endmacro %}

{# Copies these stored receipts' lines to unmerged_lines, unless they are there already. #}
{% macro keep_unmerged(receipts) -%}
insert into unmerged_lines (transaction_id, label_id, quantity, amount, discount)
select transaction_id, coalesce(label_id, item_id), quantity, amount, discount
from (select transaction_id, item_id, label_id, quantity, amount, discount from transaction_items)
anti join unmerged_lines using (transaction_id)
semi join {{ receipts }} using (transaction_id);
{%- endmacro %}

{# Among the spellings of one item on one receipt, the first in this order is recorded. #}
{% macro label_order(labels) -%}
cast(row_number() over (order by {{ labels }}.name nulls last, {{ labels }}.code) as integer)
{%- endmacro %}

{# Staged receipts as rows of `transactions`; `kept` gives the name of each kept column. #}
{% macro receipt_rows(staged, kept) -%}
select
    staged.receipt_id as transaction_id, staged.number as receipt,
    staged.occurred_at, staged.store, staged.customer,
{% for column, name in kept.items() %}
    staged.{{ column }} as {{ name | identifier }},
{% endfor %}
from {{ staged.receipts }} as staged
{%- endmacro %}
