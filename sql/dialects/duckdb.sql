{% macro list_of(value) %}list({{ value }}){% endmacro %}
{% macro each(values) %}unnest({{ values }}){% endmacro %}
{% macro divided(number, by) %}{{ number }} // {{ by }}{% endmacro %}
{% macro roughly_by(order) %}order by {{ order }}{% endmacro %}
{% macro text(value) %}{{ value | literal }}{% endmacro %}
{% macro weekday(time) %}dayname({{ time }}){% endmacro %}

{# Every value of a list, with its place from 0. #}
{% macro numbered(values, place, value) -%}
unnest(range(len({{ values }}))) as {{ place }}, unnest({{ values }}) as {{ value }}
{%- endmacro %}

{# Shifting into the sign bit counts as an overflow. #}
{% macro bit(place) -%}
if({{ place }} = 127, '-170141183460469231731687303715884105728'::hugeint, 1::hugeint << ({{ place }}))
{%- endmacro %}

{# Shows the planner that a key has a small range, so that it counts in an array. #}
{% macro within(key, size) %}cast({{ key }} as uinteger) % {{ size }}{% endmacro %}
