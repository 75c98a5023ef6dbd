{# Building blocks of the views and the listings. `run` is the SQL for a run's id. #}

{# An itemset is known in every run by the XOR of its items' keys. md5_number is signed in
   DuckDB 1.1 only, which would give other keys there. #}
{% macro item_key(items="run_items") %}md5_number_lower({{ items }}.match_key){% endmacro %}
{% macro fingerprint(items) %}bit_xor({{ item_key(items) }}){% endmacro %}

{# One row per itemset of the run, or of those whose ids the query `only` gives. A whole run is
   labelled quickest by adding an itemset's last item to the label of the rest. #}
{% macro labels(run, only=none) -%}
with recursive
placed as materialized (
    select item_id, label, code, {{ item_key() }} as item_key,
        row_number() over (order by lower(label), label, code) as place
    from run_items
    where run_id = {{ run }}
),
{% if only %}
labelled as (
    select
        itemset_id,
        string_agg(label, ' + ' order by place) as label,
        string_agg(code, ' + ' order by place) as codes,
        bit_xor(item_key) as fingerprint
    from itemset_items
    join placed using (item_id)
    where run_id = {{ run }} and itemset_id in ({{ only }})
    group by itemset_id
)
{% else %}
last_items as materialized (
    select itemset_id, max(place) as place, arg_max_null(rest_id, place) as rest_id
    from itemset_items
    join placed using (item_id)
    where run_id = {{ run }}
    group by itemset_id
),
labelled as (
    select itemset_id, label, code as codes, item_key as fingerprint
    from last_items
    join placed using (place)
    where rest_id is null
    union all
    select last_items.itemset_id, rest.label || ' + ' || placed.label, codes || ' + ' || code,
        xor(fingerprint, item_key)
    from labelled as rest
    join last_items on last_items.rest_id = rest.itemset_id
    left join placed using (place)
)
{% endif %}
select * from labelled
{%- endmacro %}

{% macro rule_key(antecedent, consequent) -%}
{{ key_of(antecedent ~ ".fingerprint", consequent ~ ".fingerprint") }}
{%- endmacro %}

{% macro key_of(antecedent, consequent) -%}
cast(substr(md5(concat({{ antecedent }}, '>', {{ consequent }})), 1, 16) as varchar)
{%- endmacro %}

{# For the rules with a consequent that the query `consequents` gives, stored or not: the best
   confidence among those with the same consequent and a smaller, non-empty antecedent. Antecedents
   grow an item at a time, and each passes on the best so far. `among` is a query that narrows the
   itemsets to some that come with all their subsets. #}
{% macro best_simpler_confidence(run, consequents, among=none) -%}
with recursive
members as materialized (
    select itemset_id, item_id, rest_id, support_count
    from (select * from itemset_items where run_id = {{ run }}) as own
    left join (select itemset_id, support_count from itemsets where run_id = {{ run }}) as whole using (itemset_id)
{% if among %}
    where itemset_id in ({{ among }})
{% endif %}
),
grown as (
    select
        whole.itemset_id, whole.rest_id as consequent_id, single.itemset_id as antecedent_id,
        whole.support_count / single.support_count as confidence, cast(null as double) as best_confidence
    from members as whole
    left join (select * from run_items where run_id = {{ run }}) as single on single.item_id = whole.item_id
    where whole.rest_id in ({{ consequents }})
    union all
    select
        larger.itemset_id, consequent_id, antecedent.itemset_id,
        larger.support_count / antecedent.support_count, best
    from (
        select
            members.itemset_id, consequent_id, max(members.support_count) as support_count,
            max(greatest(confidence, best_confidence)) as best,
            -- Any one way to get there tells the antecedent: a smaller one, and the item added.
            max(antecedent_id * 4294967296 + item_id) as way
        from grown
        join members on members.rest_id = grown.itemset_id
        group by members.itemset_id, consequent_id
    ) as larger
    left join members as antecedent on antecedent.rest_id * 4294967296 + antecedent.item_id = way
)
select itemset_id, consequent_id, best_confidence from grown where best_confidence is not null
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
