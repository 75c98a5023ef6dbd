{% import "macros/loading.sql" as loading %}
{% macro value(role) -%}
{{ "read_" ~ role ~ ".value" if role in number_roles else "cast(null as decimal(18, 6))" }}
{%- endmacro %}
{% set figure_columns = rows.figure_columns %}
{% set kinds = rows.among("line_status", "line_type") %}
-- One row per distinct combination of a line's numbers and flags, with what they come to.
with stated as (
    select
        written.*,
        {{ value("price") }} as unit_price,
        {{ value("amount") }} as stated_amount,
        {{ value("gross") }} as stated_gross,
        abs({{ value("discount") }}) as stated_discount,
        {{ value("discount_rate") }} as stated_rate,
{% if rows.among("order_discount", "total_discount") %}
        {
    {% for role in ["order_discount", "total_discount", "order_subtotal", "order_shipping"] %}
            '{{ role }}': abs({{ value(role) }}),
    {% endfor %}
        } as order_money,
{% else %}
        null as order_money,
{% endif %}
        -- With no quantity, a negative amount is what marks a return.
        coalesce(
            {{ value("quantity") }},
            case when coalesce(stated_amount, stated_gross, unit_price) < 0 then -1 else 1 end
        ) as stated_units,
        case
{% for role in number_roles %}
            when read_{{ role }}.is_unreadable then {{ (headers[role] ~ " is ") | literal }}
                || written.{{ role }} || ', which is not a number below a trillion'
{% else %}
            when false then ''
{% endfor %}
        end as problem
    from {{ written }} as written
{% for role in number_roles %}
    left join {{ numbers }} as read_{{ role }}
        on read_{{ role }}.role = '{{ role }}' and read_{{ role }}.text = written.{{ role }}
{% endfor %}
),
priced as (
    select
        *,
        {{ loading.is_set("returned") if "returned" in figure_columns else "false" }}
{% for column in kinds %}
            or {{ loading.is_among(column, statuses.returned) }}
{% endfor %}
            as is_return,
        -- A return may carry its minus on the price as well.
        cast(stated_units as decimal(38, 6))
            * case when stated_units < 0 then abs(unit_price) else unit_price end as list_amount,
        coalesce(stated_gross, list_amount) as gross_amount,
        coalesce(stated_amount, gross_amount) as line_amount,
{% if "discount" in number_roles %}
        case when not contains(discount, '%') then stated_discount end as stated_off,
        case when contains(discount, '%') then stated_discount * 0.01 end as rate,
{% else %}
        cast(null as decimal(18, 6)) as stated_off,
        abs(stated_rate) * {{ "0.01" if is_rate_percent else "1" }} as rate,
{% endif %}
        coalesce(stated_off, abs(coalesce(gross_amount, line_amount)) * rate, 0) as reduction,
        -- An amount is taken as net, unless it is just quantity times price.
        stated_amount is not null and case
            when {{ is_called_net | literal }} then true
            when abs(abs(gross_amount) - abs(stated_amount)) <= 0.005 then false
            when abs(abs(gross_amount) - reduction - abs(stated_amount)) <= 0.01 then true
            else {{ (not is_amount_gross) | literal }}
        end as is_net,
        case when is_net then line_amount else line_amount - sign(line_amount) * reduction end as net_amount,
{% if rows.among("discount", "discount_rate") %}
        case when is_net and gross_amount is null and rate > 0
            then try_cast(abs(stated_amount) * rate / nullif(1 - rate, 0) as decimal(18, 6))
            else reduction
        end as taken_off
{% elif rows.among("gross", "amount") | length == 2 %}
        greatest(abs(stated_gross) - abs(stated_amount), 0) + 0 * stated_gross as taken_off
{% else %}
        {{ "0" if rows.among("order_discount", "total_discount") else "null" }} as taken_off
{% endif %}
    from stated
)
select
    {{ figure_columns | join(", ") }},
    cast(case when is_return then -abs(stated_units) else stated_units end as decimal(18, 6)) as units,
    try_cast(case when units < 0 then -abs(net_amount) else net_amount end as decimal(18, 6)) as money,
    coalesce(problem, case
        when money is null and net_amount is not null then 'its amount is a trillion or more'
    end) as problem,
    try_cast(case when units < 0 then -taken_off else taken_off end + 0 * money as decimal(18, 6)) as money_off,
    order_money,
    upper(coalesce(
        {{ "nullif(trim(currency), '')," if "currency" in figure_columns }}
{% for role in rows.among("amount", "gross", "price") %}
        nullif(regexp_extract({{ role }}, '[A-Z]{0,3}\p{Sc}|\b[A-Z]{3}\b'), ''),
{% endfor %}
        cast(null as varchar)
    )) as money_currency,
    case when false then ''
{% if "void" in figure_columns %}
        when {{ loading.is_set("void") }} then 'voided line'
{% endif %}
{% for column in kinds %}
        when {{ loading.is_among(column, statuses.cancelled) }} then 'voided line'
        when {{ loading.is_among(column, statuses.others) }} then 'not a sale'
{% endfor %}
    end as no_sale
from priced
