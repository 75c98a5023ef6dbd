{# ln of the chance that `shared` receipts hold both sides, given each side's count. #}
{% macro log_hypergeometric(shared, left, right, total) -%}
lgamma({{ left }} + 1) + lgamma({{ right }} + 1) - lgamma({{ total }} + 1)
    + lgamma({{ total }} - {{ left }} + 1) + lgamma({{ total }} - {{ right }} + 1)
    - lgamma({{ shared }} + 1) - lgamma({{ left }} - {{ shared }} + 1) - lgamma({{ right }} - {{ shared }} + 1)
    - lgamma({{ total }} - {{ left }} - {{ right }} + {{ shared }} + 1)
{%- endmacro %}

{# Adds `p_value` to the rows of a query: Fisher's exact chance of `shared` or more.
   The tail that points away from the mean is summed, because its terms shrink: by `ratio` or more
   at each step, and to nothing within nine standard deviations. Each step takes a receipt from two
   cells of the table and gives one to the two others. Most tails are short, and are summed as one
   expression, which is many times quicker than a list. #}
{% macro with_fisher(query, shared, left, right, total) -%}
{% set short = 16 %}
select
    * exclude (is_upper, tail_start, falling_1, falling_2, rising_1, rising_2, ratio, steps, tail),
    cast(least(greatest(case when is_upper then tail else 1 - tail end, 0), 1) as double) as p_value
from (
    select
        *,
        case when least(falling_1, falling_2, rising_1, rising_2) < 0 then 0
        else exp({{ log_hypergeometric("tail_start", left, right, total) }}) * case when steps <= {{ short }} then
{% for step in range(short) %}
            (1 + (falling_1 - {{ step }}) * (falling_2 - {{ step }}) / ((rising_1 + {{ step + 1 }}) * (rising_2 + {{ step + 1 }})) *
{% endfor %}
            1{{ ")" * short }}
        else list_reduce(
            list_prepend(cast(1 as double), cast(range(cast(steps as bigint), 0, -1) as double[])),
            lambda later, step: 1 + later * (falling_1 - step + 1) * (falling_2 - step + 1) / ((rising_1 + step) * (rising_2 + step))
        ) end end as tail
    from (
        select
            *,
            falling_1 * falling_2 / ((rising_1 + 1) * (rising_2 + 1)) as ratio,
            least(
                falling_1, falling_2, 20 + 9 * sqrt({{ left }} / {{ total }} * {{ right }}),
                case when ratio > 0 and ratio < 1 then 1 - 30 / ln(ratio) end
            ) as steps
        from (
            select
                *,
{% set neither = total ~ " - " ~ left ~ " - " ~ right ~ " + tail_start" %}
{% for name, upper, lower in [
    ["falling_1", left ~ " - tail_start", "tail_start"], ["falling_2", right ~ " - tail_start", neither],
    ["rising_1", "tail_start", left ~ " - tail_start"], ["rising_2", neither, right ~ " - tail_start"],
] %}
                cast(case when is_upper then {{ upper }} else {{ lower }} end as double) as {{ name }},
{% endfor %}
            from (
                select
                    *,
                    {{ shared }} > {{ left }} / {{ total }} * {{ right }} as is_upper,
                    case when is_upper then {{ shared }} else {{ shared }} - 1 end as tail_start
                from ({{ query }}) as counts
            ) as sides
        ) as cells
    ) as ratios
) as tails
{%- endmacro %}

{# Bonferroni's correction, which holds however the tests depend on each other. #}
{% macro corrected(p_value, tests) -%}
cast(least({{ p_value }} * greatest({{ tests }}, 1), 1) as double)
{%- endmacro %}

{# How many standard errors of chance separate `hits` in `trials` from `expected` hits, as the
   exponent of Chernoff's bound: the chance of so large a gap is at most exp(-this). #}
{% macro surprise(hits, expected, trials) -%}
(case when {{ hits }} > 0 then {{ hits }} * ln({{ hits }} / {{ expected }}) else 0 end
    + case when {{ trials }} > greatest({{ hits }}, {{ expected }})
        then ({{ trials }} - {{ hits }}) * ln(({{ trials }} - {{ hits }}) / ({{ trials }} - {{ expected }}))
        else 0 end)
{%- endmacro %}

{# ln of the chance of `hits` or more in `trials`, where that is above the mean. Each term of the tail
   shrinks faster than the one before, so a geometric series bounds it closely from above. #}
{% macro log_binomial_tail(hits, trials, rate) -%}
(lgamma({{ trials }} + 1) - lgamma({{ hits }} + 1) - lgamma({{ trials }} - {{ hits }} + 1)
    + {{ hits }} * ln({{ rate }}) + ({{ trials }} - {{ hits }}) * ln(1 - {{ rate }})
    - ln(1 - ({{ trials }} - {{ hits }}) / ({{ hits }} + 1) * {{ rate }} / (1 - {{ rate }})))
{%- endmacro %}

{# The same bound on Fisher's chance of `shared` or more. The counts need not be whole. #}
{% macro log_fisher_tail(shared, left, right, total) -%}
({{ log_hypergeometric(shared, left, right, total) }}
    - ln(1 - ({{ left }} - {{ shared }}) / ({{ shared }} + 1) * ({{ right }} - {{ shared }})
        / ({{ total }} - {{ left }} - {{ right }} + {{ shared }} + 1)))
{%- endmacro %}

{% macro significance() %}0.05{% endmacro %}
