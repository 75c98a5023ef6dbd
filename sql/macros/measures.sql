{# Each measure of a rule, from four counts: n receipts hold both sides, a the antecedent and c the
   consequent, out of t. An undefined one is NULL. docs/measures.md says what they mean. #}
{% macro real(count) %}cast({{ count }} as double){% endmacro %}
{% macro excess(n, a, c, t) %}({{ real(n) }} * {{ t }} - {{ real(a) }} * {{ c }}){% endmacro %}

{% macro support(n, a, c, t) %}{{ n }} / {{ t }}{% endmacro %}
{% macro coverage(n, a, c, t) %}{{ a }} / {{ t }}{% endmacro %}
{% macro confidence(n, a, c, t) %}{{ n }} / nullif({{ a }}, 0){% endmacro %}
{% macro reverse_confidence(n, a, c, t) %}{{ confidence(n, c, a, t) }}{% endmacro %}
{% macro lift(n, a, c, t) %}{{ real(n) }} * {{ t }} / nullif({{ real(a) }} * {{ c }}, 0){% endmacro %}
{% macro leverage(n, a, c, t) %}{{ excess(n, a, c, t) }} / ({{ real(t) }} * {{ t }}){% endmacro %}
{% macro jaccard(n, a, c, t) %}{{ n }} / ({{ a }} + {{ c }} - {{ n }}){% endmacro %}
{% macro cosine(n, a, c, t) %}{{ n }} / sqrt({{ real(a) }} * {{ c }}){% endmacro %}
{% macro kulczynski(n, a, c, t) %}({{ n }} / {{ a }} + {{ n }} / {{ c }}) / 2{% endmacro %}
{% macro imbalance(n, a, c, t) %}abs({{ a }} - {{ c }}) / ({{ a }} + {{ c }} - {{ n }}){% endmacro %}

{% macro conviction(n, a, c, t) -%}
{{ real(a) }} * ({{ t }} - {{ c }}) / nullif({{ real(t) }} * ({{ a }} - {{ n }}), 0)
{%- endmacro %}

{% macro zhangs_metric(n, a, c, t) -%}
{{ excess(n, a, c, t) }}
    / nullif(greatest({{ real(n) }} * ({{ t }} - {{ a }}), {{ real(a) }} * ({{ c }} - {{ n }})), 0)
{%- endmacro %}

{% macro certainty(n, a, c, t) -%}
{{ excess(n, a, c, t) }} / nullif({{ real(a) }} * ({{ t }} - {{ c }}), 0)
{%- endmacro %}

{% macro odds_ratio(n, a, c, t) -%}
{{ real(n) }} * ({{ t }} - {{ a }} - {{ c }} + {{ n }}) / nullif({{ real(a ~ " - " ~ n) }} * ({{ c }} - {{ n }}), 0)
{%- endmacro %}

{% macro phi(n, a, c, t) -%}
{{ excess(n, a, c, t) }} / nullif(sqrt({{ real(a) }} * {{ c }} * ({{ t }} - {{ a }}) * ({{ t }} - {{ c }})), 0)
{%- endmacro %}

{% macro chi_squared(n, a, c, t) %}{{ t }} * pow({{ phi(n, a, c, t) }}, 2){% endmacro %}

{# The ends of 95% intervals: Wilson's for confidence, and a normal one for the logarithm of lift. #}
{% macro z() %}{{ real(1.959963984540054) }}{% endmacro %}
{% macro wilson(n, a, sign) -%}
({{ n }} + pow({{ z() }}, 2) / 2 {{ sign }} {{ z() }} * sqrt({{ real(n) }} * ({{ a }} - {{ n }}) / {{ a }} + pow({{ z() }}, 2) / 4))
    / ({{ a }} + pow({{ z() }}, 2))
{%- endmacro %}
{% macro confidence_low(n, a, c, t) %}greatest({{ wilson(n, a, "-") }}, 0){% endmacro %}
{% macro confidence_high(n, a, c, t) %}case when {{ n }} = {{ a }} then 1 else {{ wilson(n, a, "+") }} end{% endmacro %}

{% macro lift_margin(n, a, c, t) -%}
exp({{ z() }} * sqrt(greatest(1 / {{ n }} - 1 / {{ a }} - 1 / {{ c }} + 2 * {{ n }} / ({{ real(a) }} * {{ c }}) - 1 / {{ t }}, 0)))
{%- endmacro %}
{% macro lift_low(n, a, c, t) %}{{ lift(n, a, c, t) }} / {{ lift_margin(n, a, c, t) }}{% endmacro %}
{% macro lift_high(n, a, c, t) %}{{ lift(n, a, c, t) }} * {{ lift_margin(n, a, c, t) }}{% endmacro %}

{# Compares whole numbers, so that a rule exactly at the threshold is kept. #}
{% macro is_confident(n, a, numerator, denominator) -%}
{% set type = "bigint" if denominator < 1000000 else "hugeint" %}
cast({{ n }} as {{ type }}) * {{ denominator }} >= cast({{ a }} as {{ type }}) * {{ numerator }}
{%- endmacro %}
