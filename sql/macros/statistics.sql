{# ln of the chance that `shared` receipts hold both sides, given each side's count. #}
{% macro log_hypergeometric(shared, left, right, total) -%}
lgamma({{ left }} + 1) + lgamma({{ right }} + 1) - lgamma({{ total }} + 1)
    + lgamma({{ total }} - {{ left }} + 1) + lgamma({{ total }} - {{ right }} + 1)
    - lgamma({{ shared }} + 1) - lgamma({{ left }} - {{ shared }} + 1) - lgamma({{ right }} - {{ shared }} + 1)
    - lgamma({{ total }} - {{ left }} - {{ right }} + {{ shared }} + 1)
{%- endmacro %}

{# Adds `p_value` to the rows of a query: Fisher's exact chance of `shared` or more.
   The tail that points away from the mean is summed, because its terms shrink: by `ratio` or more
   at each step, and to nothing within nine standard deviations. #}
{% macro with_fisher(query, shared, left, right, total) -%}
select
    * exclude (is_upper, tail_start, ratio, tail),
    cast(least(greatest(case when is_upper then tail else 1 - tail end, 0), 1) as double) as p_value
from (
    select
        *,
        coalesce(list_sum(list_transform(
            list_transform(
                range(cast(least(
                    case
                        when is_upper then least({{ left }}, {{ right }}) - tail_start + 1
                        else tail_start - greatest(0, {{ left }} + {{ right }} - {{ total }}) + 1
                    end,
                    case when ratio > 0 and ratio < 1 then 2 - 32 / ln(ratio) end,
                    20 + 9 * sqrt({{ left }} / {{ total }} * {{ right }})
                ) as bigint)),
                lambda step: tail_start + case when is_upper then step else -step end
            ),
            lambda hits: exp({{ log_hypergeometric("hits", left, right, total) }})
        )), 0) as tail
    from (
        select
            *,
            {{ shared }} > {{ left }} / {{ total }} * {{ right }} as is_upper,
            case when is_upper then {{ shared }} else {{ shared }} - 1 end as tail_start,
            case when is_upper
                then ({{ left }} - {{ shared }}) / ({{ shared }} + 1) * ({{ right }} - {{ shared }})
                    / ({{ total }} - {{ left }} - {{ right }} + {{ shared }} + 1)
            end as ratio
        from ({{ query }}) as counts
    ) as sides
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

{# The receipts that two items would share if only the sizes of baskets linked them. #}
{% macro expected_by_basket_size(left, right, run) -%}
cast({{ left }}.companion_count as double) * {{ right }}.companion_count / nullif({{ run }}.companion_count, 0)
{%- endmacro %}
