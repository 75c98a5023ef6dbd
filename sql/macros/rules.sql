{# Compares whole numbers, so that a rule exactly at the threshold is kept. #}
{% macro is_confident(shared, antecedent, confidence) -%}
{% set type = "bigint" if confidence.denominator < 1000000 else "hugeint" %}
cast({{ shared }} as {{ type }}) * {{ confidence.denominator }} >= cast({{ antecedent }} as {{ type }}) * {{ confidence.numerator }}
{%- endmacro %}
