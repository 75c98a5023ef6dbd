{% import "macros/chance.sql" as chance %}
{% import "macros/statistics.sql" as statistics %}
{# ln of the chance that the itemset is on so much larger a share of the receipts with `part`. #}
{% macro share_moved(part) -%}
{% set trials, total = part ~ "_high", "(" ~ part ~ "_high + " ~ part ~ "_low)" %}
case when n_high * {{ part }}_low > n_low * {{ trials }} * (1 + 1e-12)
    then {{ statistics.log_fisher_tail("n_high", trials, "n", total) }} else 0 end
{%- endmacro %}
{# The same for its count, when it should fall to the two sides in these proportions. #}
{% macro lift_moved(high, low) -%}
case when n_low * {{ high }} * (1 + 1e-12) < n_high * {{ low }}
    then {{ statistics.log_binomial_tail("(n_high / freedom)", "(n / freedom)", "(" ~ high ~ " / (" ~ high ~ " + " ~ low ~ "))") }}
    else 0 end
{%- endmacro %}
-- One row per item or itemset, with the chance of so large a difference. An item has one test: its
-- share of receipts. A link must have moved however an item is split off from the rest: as a share
-- of either part, and in lift with and without basket sizes. Its p-value is the largest of these.
with
oriented as (
    select
        itemset_id,
        size,
        -- The receipts of repeat buyers are worth fewer independent ones.
{% for count in "nrct" %}
        if(is_up, {{ count }}_b, {{ count }}_a) / coalesce(inflation, 1) as {{ count }}_high,
        if(is_up, {{ count }}_a, {{ count }}_b) / coalesce(inflation, 1) as {{ count }}_low,
{% endfor %}
        if(is_up, crowding_b, crowding_a) as crowding_high,
        if(is_up, crowding_a, crowding_b) as crowding_low,
        is_up,
        n_high + n_low as n,
        r_high * c_high / t_high as expected_high,
        r_low * c_low / t_low as expected_low,
        -- The variance of a count whose items' totals are given, as a share of a free count's.
        greatest(
            1 - n / (r_high + r_low) - n / (c_high + c_low) - n / (t_high + t_low)
                + 2 * n * n / (r_high + r_low) / (c_high + c_low),
            0.1
        ) as freedom,
        coalesce(customers, if(is_up, n_b, n_a)) as buyer_count,
        coalesce(fewest_effective, if(is_up, n_b, n_a)) >= {{ chance.fewest_buyers() }} as has_buyers
    from (select * exclude (is_up) from {{ splits }})
    join (select itemset_id, is_up from {{ splits }} where is_most_bought) using (itemset_id)
    left join {{ buyers }} using (itemset_id)
)
select
    itemset_id,
    any_value(is_up) as is_up,
    any_value(buyer_count) as customers,
    least(2 * exp(least(0, max(case
        when not has_buyers then 0
        when size = 1 then {{ share_moved("t") }}
        else greatest(
            {{ share_moved("r") }},
            {{ share_moved("c") }},
            {{ lift_moved("expected_high", "expected_low") }},
            {{ lift_moved("(expected_high * crowding_high)", "(expected_low * crowding_low)") }}
        )
    end))), 1) as p_value,
    {{ statistics.corrected("p_value", "if(any_value(size) = 1, " ~ item_tests ~ ", " ~ rule_tests ~ ")") }} as corrected_p_value
from oriented
group by itemset_id
