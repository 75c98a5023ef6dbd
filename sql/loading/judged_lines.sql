{% import "macros/loading.sql" as loading %}
-- One row per mention of an item, with its receipt, item and figures, or the reason to skip it.
select
    source.row,
    receipts.receipt_id,
    labels.label_id, labels.item_id, labels.label_order, labels.is_uncoded, labels.borrows_code,
{% if figure_columns %}
    figures.units as quantity, figures.money as amount,
{% else %}
    cast(1 as decimal(18, 6)) as quantity, cast(null as decimal(18, 6)) as amount,
{% endif %}
    source.receipt,
    receipts.occurred_at,
    receipts.store,
    case
{% if join == "left join" %}
        when receipts.receipt_id is null or labels.label_id is null then case
            when lower(source.receipt) = lower({{ receipt_header | literal }}) then 'repeated header'
            when list_contains({{ other_headers | literal }}, source.receipt)
                then 'malformed: it is a second header, with the columns in another order'
{% if marks_totals %}
            when source.is_total then 'total row'
{% endif %}
{% for column in ["receipt", "date", "store"] + item_columns if column in columns %}
            when regexp_matches(source.{{ column }}, {{ total_row | literal }}) then 'total row'
{% endfor %}
            when labels.label_id is null{{ " and source.receipt is null" if has_numbers }}
                then 'blank row'
            when labels.label_id is null then 'no item'
            when source.receipt is null then 'no receipt number'
            else 'malformed: a spreadsheet has rounded its receipt number to ' || source.receipt
        end
{% endif %}
        when labels.is_rounded
            then 'malformed: a spreadsheet has rounded its item to ' || labels.label
{% if time_columns %}
        when source.date is not null and source.occurred_at is null then case
            when regexp_matches(source.date, {{ total_row | literal }}) then 'total row'
            else 'malformed: ' || concat_ws(' ', source.date{{ ", source.time" if "time" in columns }})
                || ' is not a date in the form of the others (--date-format names the form)'
        end
{% endif %}
{% if verdict %}
        when coalesce({{ verdict }}, receipts.is_cancelled) then 'cancelled order'
{% endif %}
{% if figure_columns %}
        when figures.is_void then 'voided line'
        when figures.problem is not null then 'malformed: ' || figures.problem
{% endif %}
{% if skips_whole_baskets %}
    end as own_reason,
    -- One malformed cell takes the rest of its row with it.
    coalesce(
        min(own_reason) filter (where own_reason like 'malformed%') over (partition by source.row),
        own_reason
    ) as reason
{% else %}
    end as reason
{% endif %}
from ({% with rows = "source_lines" %}{% include "loading/dated_rows.sql" %}{% endwith %}) as source
{{ join }} staged_receipts as receipts on {{ loading.same_key("source", "receipts", receipt_keys) }}
{{ join }} staged_labels as labels on {{ loading.same_key("source", "labels", item_keys) }}
{% if figure_columns %}
join figures on {{ loading.same("source", "figures", figure_columns) }}
{% endif %}
