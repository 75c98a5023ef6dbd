{% import "macros/loading.sql" as loading %}
{% macro value(role) -%}
{{ "read_" ~ role ~ ".value" if role in number_roles else "cast(null as decimal(18, 6))" }}
{%- endmacro %}
{% set figure_columns = rows.figure_columns %}
{% set statuses = ["line_status", "line_type"] | select("in", figure_columns) | list %}
-- One row per distinct combination of a line's numbers and flags, with what they come to.
with stated as (
    select
        written.*,
        {{ value("price") }} as unit_price,
        {{ value("amount") }} as stated_amount,
        {{ value("gross") }} as stated_gross,
        abs({{ value("discount") }}) as stated_discount,
        {{ value("discount_rate") }} as stated_rate,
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
{% for column in statuses %}
            or {{ loading.says_returned(column) }}
{% endfor %}
            as is_return,
        -- A return may carry its minus on the price as well.
        cast(stated_units as decimal(38, 6))
            * case when stated_units < 0 then abs(unit_price) else unit_price end as list_amount,
        coalesce(stated_gross, list_amount) as gross_amount,
        coalesce(stated_amount, gross_amount) as line_amount,
        coalesce(
{% if "discount" in number_roles %}
            case when not contains(discount, '%') then stated_discount end,
            abs(line_amount) * stated_discount * 0.01,
{% endif %}
            abs(line_amount) * stated_rate * {{ "0.01" if is_rate_percent else "1" }},
            0
        ) as reduction,
        -- An amount is taken as net, unless it is just quantity times price.
        case when {{ "false" if is_amount_gross else "line_amount is distinct from gross_amount" }}
            then line_amount
            else line_amount - sign(line_amount) * reduction
        end as net_amount
    from stated
)
select
    {{ figure_columns | join(", ") }},
    cast(case when is_return then -abs(stated_units) else stated_units end as decimal(18, 6)) as units,
    try_cast(case when units < 0 then -abs(net_amount) else net_amount end as decimal(18, 6)) as money,
    coalesce(problem, case
        when money is null and net_amount is not null then 'its amount is a trillion or more'
    end) as problem,
    false
{% if "void" in figure_columns %}
        or {{ loading.is_set("void") }}
{% endif %}
{% for column in statuses %}
        or {{ loading.says_cancelled(column) }}
{% endfor %}
        as is_void
from priced
