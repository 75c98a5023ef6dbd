{% macro list_of(value) %}collect_list({{ value }}){% endmacro %}
{% macro each(values) %}explode({{ values }}){% endmacro %}
{% macro divided(number, by) %}{{ number }} div {{ by }}{% endmacro %}
{% macro roughly_by(order) %}sort by {{ order }}{% endmacro %}
{% macro text(value) %}'{{ value | string | replace("\\", "\\\\") | replace("'", "\\'") }}'{% endmacro %}
{% macro weekday(time) %}date_format({{ time }}, 'EEEE'){% endmacro %}
{% macro bit(place) %}shiftleft(1L, cast({{ place }} as int)){% endmacro %}
{% macro numbered(values, place, value) %}posexplode({{ values }}) as ({{ place }}, {{ value }}){% endmacro %}
{% macro within(key, size) %}{{ key }}{% endmacro %}
