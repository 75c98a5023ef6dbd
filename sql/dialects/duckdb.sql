{% macro list_of(value) %}list({{ value }}){% endmacro %}
{% macro each(values) %}unnest({{ values }}){% endmacro %}
{% macro divided(number, by) %}{{ number }} // {{ by }}{% endmacro %}
{% macro text(value) %}{{ value | literal }}{% endmacro %}
{% macro weekday(time) %}dayname({{ time }}){% endmacro %}

{# Shifting into the sign bit counts as an overflow. #}
{% macro bit(place) -%}
case when {{ place }} = 63 then cast(-9223372036854775808 as bigint)
    else cast(1 as bigint) << {{ place }} end
{%- endmacro %}

{# A word's count is a tinyint, too small for a block's. #}
{% macro ones(word) %}bit_count({{ word }})::smallint{% endmacro %}

{# Shows the planner that a key has a small range, so that it counts in an array. #}
{% macro within(key, size) %}cast({{ key }} as uinteger) % {{ size }}{% endmacro %}
