{% import "macros/results.sql" as results %}
{% macro keyed(run) -%}
select itemset_id, size, support_count, fingerprint
from itemsets
join (
    select members.itemset_id, bit_xor(item_key) as fingerprint
    from itemset_items as members
    join (select run_id, item_id, {{ results.item_key("own") }} as item_key from {{ run.items }} as own) using (run_id, item_id)
    group by members.itemset_id
) using (itemset_id)
where run_id = {{ run.run_id }}
{%- endmacro %}
-- One row per itemset of either run, under a new id. Single items come first, the most bought as 1.
select
    cast(row_number() over (
        order by coalesce(a.size, b.size), greatest(a.support_count, b.support_count) desc, fingerprint
    ) as integer) as itemset_id,
    coalesce(a.size, b.size) as size,
    a.itemset_id as id_a,
    b.itemset_id as id_b,
    a.support_count as stored_a,
    b.support_count as stored_b
from ({{ keyed(a) }}) as a
full join ({{ keyed(b) }}) as b using (fingerprint)
