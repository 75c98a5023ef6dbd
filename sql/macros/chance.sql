{% import "macros/statistics.sql" as statistics %}
{# The one expectation, and the one test of it. docs/measures.md puts them in plain words. #}

{# The receipts that two items share by chance, from their rows of run_items. #}
{% macro expected_pair(a, b) -%}
least({{ a }}.weight * {{ b }}.weight, {{ a }}.support_count, {{ b }}.support_count)
{%- endmacro %}

{% macro score(seen, expected) -%}
abs({{ seen }} - {{ expected }}) * ln({{ seen }} / {{ expected }})
{%- endmacro %}

{# The count to beat. An item on most receipts cannot come more often as baskets grow, so an itemset
   with one has to beat the `plain` expectation too. #}
{% macro to_beat(expected, plain, top_item_count, total) -%}
case when 2 * {{ top_item_count }} > {{ total }} then greatest({{ expected }}, {{ plain }}) else {{ expected }} end
{%- endmacro %}

{# Whether `seen` of `most` possible receipts beat `to_beat` after `tests` tries, and come from enough
   buyers. The keenest buyer counts once. `squared` is the sum of each buyer's receipts, squared. #}
{% macro is_significant(seen, to_beat, most, squared, most_by_one, tests) -%}
{% set hits = "(" ~ seen ~ " - " ~ most_by_one ~ " + 1)" %}
{% set trials = "(" ~ most ~ " - " ~ most_by_one ~ " + 1)" %}
{% set rate = "(" ~ to_beat ~ " / " ~ most ~ ")" %}
case
    when {{ hits }} <= {{ trials }} * {{ rate }} or {{ effective(seen, squared) }} < {{ fewest_buyers() }} then false
    else {{ statistics.log_binomial_tail(hits, trials, rate) }} < ln({{ statistics.significance() }} / greatest({{ tests }}, 1))
end
{%- endmacro %}

{% macro effective(seen, squared) %}cast({{ seen }} as double) * {{ seen }} / {{ squared }}{% endmacro %}
{% macro fewest_buyers() %}5{% endmacro %}

{# The columns that judge an itemset, given its `runs` row and a left join to its `itemset_buyers`.
   A remote run has no customers, so there each receipt is a buyer. #}
{% macro verdicts(seen, expected, to_beat, most, run, buyers) -%}
{% set squared = "coalesce(" ~ buyers ~ ".squared_receipts, " ~ seen ~ ")" %}
cast({{ expected }} as double) as expected_count,
    cast({{ seen }} / {{ expected }} as double) as adjusted_lift,
    cast(case when {{ run }}.knows_buyers or {{ run }}.remote_source is not null then
        {{ is_significant(seen, to_beat, most, squared, "coalesce(" ~ buyers ~ ".most_by_one, 1)", run ~ ".rules_tested") }}
    end as boolean) as is_significant,
    cast(case when {{ run }}.knows_buyers then coalesce({{ buyers }}.customers, {{ seen }}) end as bigint) as customers,
    cast(case when {{ run }}.knows_buyers then {{ effective(seen, squared) }} end as double) as effective_customers
{%- endmacro %}

{# One row per itemset of two or more items, or per one whose id the query `only` gives, with its
   verdicts and score. Leaving out the splits that take off two items is cheaper, and can only
   flatter an itemset. #}
{% macro judged(run, only=none, split_off_pairs=true) -%}
{# In a view's lateral join, inner joins get reordered into products of tables that share only the run. #}
{% set join = "join" if only else "left join" %}
with
sets as (select itemset_id, size, support_count from itemsets where run_id = {{ run }}),
members as not materialized (
    select itemset_id, item_id, rest_id from itemset_items where run_id = {{ run }}
),
subject as {{ "" if only and split_off_pairs else "not " }}materialized (
    select * from members
    {% if only %}
    where itemset_id in ({{ only }})
    {% else %}
    where rest_id is not null
    {% endif %}
),
one_off as (
    select
        subject.itemset_id,
        max(cast(rest.support_count as double) * item.support_count) as product,
        min(rest.support_count) as most,
        max(item.support_count) as top_item_count,
        {# Whole numbers sum to the same in any order. #}
        sum(item.log_pull) / 1e15 / count(*) as log_pull
    from subject
    {{ join }} sets as rest on rest.itemset_id = subject.rest_id
    {{ join }} (
        select item_id, support_count,
            cast(1e15 * ln(greatest(weight, 1e-30) / support_count) as bigint) as log_pull
        from run_items
        where run_id = {{ run }}
    ) as item on item.item_id = subject.item_id
    group by subject.itemset_id
),
{% if split_off_pairs %}
rests as {{ "" if only else "not " }}materialized (
    select * from members{{ " where itemset_id in (select rest_id from subject)" if only }}
),
two_off as (
    select subject.itemset_id, max(cast(rest.support_count as double) * pair.support_count) as product
    from subject
    {{ join }} rests as second on second.itemset_id = subject.rest_id and second.item_id > subject.item_id
    {{ join }} sets as rest on rest.itemset_id = second.rest_id and rest.size >= 2
    {{ join }} (
        select min(item_id) as low_id, max(item_id) as high_id, min(support_count) as support_count
        from members
        join sets using (itemset_id)
        where size = 2 and itemset_id <= (select max(itemset_id) from sets where size = 2)
        group by itemset_id
    ) as pair on pair.low_id = subject.item_id and pair.high_id = second.item_id
    group by subject.itemset_id
),
{% endif %}
expectations as (
    select
        sets.itemset_id,
        sets.support_count as seen,
        most,
        {{ "greatest(one_off.product, two_off.product)" if split_off_pairs else "one_off.product" }}
            / totals.transaction_count as plain,
        exp(2 * log_pull) * totals.transaction_count as allowance,
        least(plain * case when sets.size = 2 then allowance else pow(greatest(allowance, 1), sets.size - 1) end, most) as expected,
        {{ to_beat("expected", "plain", "top_item_count", "totals.transaction_count") }} as to_beat,
        totals.knows_buyers, totals.remote_source, totals.rules_tested
    from one_off
    {{ join }} sets on sets.itemset_id = one_off.itemset_id
    {% if split_off_pairs %}
    left join two_off on two_off.itemset_id = one_off.itemset_id
    {% endif %}
    {{ join }} (select * from runs as own where own.run_id = {{ run }}) as totals on true
)
select
    expectations.itemset_id,
    cast({{ score("seen", "expected") }} as double) as score,
    {{ verdicts("seen", "expected", "to_beat", "most", "expectations", "buyers") }}
from expectations
left join (select * from itemset_buyers where run_id = {{ run }}) as buyers
    on buyers.itemset_id = expectations.itemset_id
{%- endmacro %}
