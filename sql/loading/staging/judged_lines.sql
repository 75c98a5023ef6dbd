{% import "macros/loading.sql" as loading %}
-- One row per mention of an item, with its receipt and figures, and any reason to skip it. If that
-- is 'malformed', `problem` says how. Unless `is_whole`, rows with no receipt are left out, and items
-- are not judged, which is faster.
with judged as (
    select
        source.row,
        receipts.receipt_id, receipts.occurred_at, receipts.store,
        {{ rows.receipt_prefix | literal }} || source.receipt as number,
{% for column in rows.item_columns %}
        source.{{ column }} as written_{{ column }},
{% endfor %}
{% if figures %}
        figures.units as quantity, figures.money as amount, figures.money_off as discount,
        figures.money_currency as currency, figures.order_money,
{% else %}
        cast(1 as decimal(18, 6)) as quantity, cast(null as decimal(18, 6)) as amount, amount as discount,
{% endif %}
{% if is_whole %}
        spellings.code is not null or spellings.name is not null as has_item,
        source.receipt is null or {{ loading.is_among("lower(source.receipt::varchar)", missing) }} as lacks_number,
{% endif %}
        -- Why the row is no receipt line at all.
        case when false then ''
{% if is_whole %}
            when receipts.receipt_id is null or not has_item then case
                when lower(source.receipt::varchar) = lower({{ receipt_header | literal }}) then 'repeated header'
                when list_contains({{ other_headers | literal }}, source.receipt::varchar) then null
    {% if figures %}
                when figures.no_sale = 'not a sale' then figures.no_sale
    {% endif %}
    {% if rows.marks_totals %}
                when source.is_total then 'total row'
    {% endif %}
    {% for column in ["receipt"] + rows.among("date", "store", "code", "name") %}
                when regexp_matches(source.{{ column }}::varchar, {{ total_row | literal }}) then 'total row'
    {% endfor %}
                when not has_item{{ " and lacks_number" if not rows.receipt_prefix }}
                    then 'blank row'
                when not has_item then 'no item'
                when lacks_number then 'no receipt number'
            end
{% endif %}
{% if timestamps and is_whole %}
            when receipts.has_bad_date and regexp_matches(source.date, {{ total_row | literal }})
                then 'total row'
{% endif %}
        end as no_line,
        -- Why it is no sale.
        case when false then ''
{% if rows.among("cancelled", "order_status") %}
            when coalesce({{ loading.is_cancelled(rows, statuses) }}, receipts.is_cancelled) then 'cancelled order'
{% endif %}
{% if figures %}
            when true then figures.no_sale
{% endif %}
        end as no_sale,
        case when no_line is not null then null
{% if is_whole %}
            when list_contains({{ other_headers | literal }}, source.receipt::varchar)
                then 'it is a second header, with the columns in another order'
            when receipts.receipt_id is null and starts_with(source.receipt::varchar, '#')
                then 'its receipt number is the error ' || source.receipt
            when receipts.receipt_id is null
                then 'a spreadsheet has rounded its receipt number to ' || source.receipt
            when spellings.problem is not null then spellings.problem
{% endif %}
{% if timestamps %}
            when receipts.has_bad_date
                then concat_ws(' ', source.{{ rows.time_columns | join(", source.") }})
                    || ' is not a date in the form of the others (--date-format names the form)'
{% endif %}
{% if figures %}
            when no_sale is null then figures.problem
{% endif %}
        end as own_problem
    from {{ rows.mentions }} as source
    {{ "left " if is_whole }}join {{ receipts.by_cells }} as receipts
        on {{ loading.same_key("source", "receipts", receipts.cells) }}
{% if is_whole %}
    left join {{ spellings }} as spellings on {{ loading.same_spelling("source.", "spellings", rows) }}
{% endif %}
{% if figures %}
    join {{ figures }} as figures on {{ loading.same("source", "figures", rows.figure_columns) }}
{% endif %}
)
select
    * exclude (no_line, no_sale, own_problem),
    -- One malformed cell of a basket takes the rest of its row with it.
    {{ "min(own_problem) over (partition by row)" if skips_whole_baskets else "own_problem" }} as problem,
    case when problem is not null then 'malformed' else coalesce(no_line, no_sale) end as reason
from judged
