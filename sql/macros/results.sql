{# Building blocks of the views and the listings. `run` is the SQL for a run's id. #}

{# What an itemset is known by in every run, from its rows of run_items. md5_number is signed in
   DuckDB 1.1 only, which would give other keys there. #}
{% macro fingerprint(items) %}bit_xor(md5_number_lower({{ items }}.match_key)){% endmacro %}

{# One row per itemset of the run, or of those whose ids the query `only` gives. #}
{% macro labels(run, only=none) -%}
select
    itemset_id,
    array_to_string(list_transform(entries, lambda entry: struct_extract(entry, 'label')), ' + ') as label,
    array_to_string(list_transform(entries, lambda entry: struct_extract(entry, 'code')), ' + ') as codes,
    fingerprint
from (
    select
        members.itemset_id,
        list_sort(list(struct_pack(sort_key := lower(label), label := label, code := code))) as entries,
        {{ fingerprint("run_items") }} as fingerprint
    from itemset_items as members
    join run_items on run_items.run_id = members.run_id and run_items.item_id = members.item_id
    where members.run_id = {{ run }}
{% if only %}
        and members.itemset_id in ({{ only }})
{% endif %}
    group by members.itemset_id
) as sorted
{%- endmacro %}

{% macro rule_key(antecedent, consequent) -%}
cast(
    substr(md5(concat({{ antecedent }}.fingerprint, '>', {{ consequent }}.fingerprint)), 1, 16)
    as varchar
)
{%- endmacro %}

{# For each rule in the query `subject` whose antecedent has two or more items: the best confidence
   among the rules with the same consequent and a smaller, non-empty antecedent. Dropping one item
   at a time visits each smaller rule once, however many larger ones lead to it. #}
{% macro best_simpler_confidence(run, subject) -%}
with recursive
members as materialized (
    select itemset_items.itemset_id, item_id, rest_id, rest.support_count as rest_count, rest.size
    from itemset_items
    join itemsets as rest on rest.run_id = itemset_items.run_id and rest.itemset_id = rest_id
    where itemset_items.run_id = {{ run }}
),
reached as (
    select itemset_id, antecedent_id from ({{ subject }}) as subject
    union
    select whole.rest_id, antecedent.rest_id
    from reached
    join members as antecedent on antecedent.itemset_id = reached.antecedent_id
    join members as whole
        on whole.itemset_id = reached.itemset_id and whole.item_id = antecedent.item_id
),
steps as materialized (
    select
        reached.itemset_id, reached.antecedent_id, antecedent.size as simpler_size,
        whole.rest_id as simpler_itemset_id, antecedent.rest_id as simpler_antecedent_id,
        whole.rest_count / antecedent.rest_count as simpler_confidence
    from reached
    join members as antecedent on antecedent.itemset_id = reached.antecedent_id
    join members as whole
        on whole.itemset_id = reached.itemset_id and whole.item_id = antecedent.item_id
),
best as (
    select itemset_id, antecedent_id, max(simpler_confidence) as best_confidence
    from steps
    where simpler_size = 1
    group by itemset_id, antecedent_id
    union all
    select steps.itemset_id, steps.antecedent_id, max(greatest(simpler_confidence, best_confidence))
    from steps
    join best on best.itemset_id = simpler_itemset_id and best.antecedent_id = simpler_antecedent_id
    group by steps.itemset_id, steps.antecedent_id
)
select itemset_id, antecedent_id, best_confidence from best
{%- endmacro %}

{# The columns that follow from a rule's confidence and `best_confidence`. #}
{% macro redundancy() -%}
cast(confidence - best_confidence as double) as improvement,
    cast(coalesce(best_confidence >= confidence, false) as boolean) as is_redundant
{%- endmacro %}

{# One row per itemset of the run that a frequent itemset with one more item holds. #}
{% macro best_supersets(run) -%}
select members.rest_id as itemset_id, max(superset.support_count) as superset_count
from itemset_items as members
join itemsets as superset
    on superset.run_id = members.run_id and superset.itemset_id = members.itemset_id
where members.run_id = {{ run }}
group by members.rest_id
{%- endmacro %}

{# Supersets of the largest size allowed were never counted, so there the answer is unknown. #}
{% macro closure() -%}
cast(case when size is distinct from max_size then coalesce(superset_count < support_count, true) end
        as boolean) as is_closed,
    cast(case when size is distinct from max_size then superset_count is null end
        as boolean) as is_maximal
{%- endmacro %}
