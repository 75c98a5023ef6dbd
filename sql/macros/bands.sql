{# The lower end of the band that holds a count: 1, 2, 3, 4, 5-9, 10-19, 20-49, 50-99, 100-199... #}
{% macro low(count) -%}
cast(case when {{ count }} < 5 then {{ count }}
    else pow(10, length(cast({{ count }} as varchar)) - 1)
        * [1, 2, 2, 2, 5, 5, 5, 5, 5][cast(cast({{ count }} as varchar)[1] as integer)]
end as bigint)
{%- endmacro %}

{% macro high(low) -%}
cast(case when {{ low }} < 5 then {{ low }} when cast({{ low }} as varchar)[1] = '2'
    then {{ low }} * 2.5 - 1 else {{ low }} * 2 - 1 end as bigint)
{%- endmacro %}

{% macro label(low, high) -%}
case when {{ low }} = {{ high }} then cast({{ low }} as varchar) else {{ low }} || '-' || {{ high }} end
{%- endmacro %}
