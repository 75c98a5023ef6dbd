-- One row per wanted itemset: its count in each whole run, and in each of the groups compared.
-- `own` counts are of the receipts that only one run has. The shared ones' follow from a stored count.
with parts as (
    select
        itemset_id, size, stored_a, stored_b,
{% for side, counts in own.items() %}
        coalesce(counts_{{ side }}.support_count, {{ 0 if overlap.shared else "stored_" ~ side }}) as own_{{ side }},
{% endfor %}
        coalesce(stored_a - own_a, stored_b - own_b) as shared
    from {{ itemsets }}
    semi join {{ wanted }} using (itemset_id)
{% for side, counts in own.items() %}
    left join {{ counts }} as counts_{{ side }} using (itemset_id)
{% endfor %}
)
select
    itemset_id,
    size,
    coalesce(stored_a, shared + own_a) as whole_a,
    coalesce(stored_b, shared + own_b) as whole_b,
    {{ "whole_a" if overlap.own_b else "own_a" }} as count_a,
    {{ "own_b" if overlap.own_b else "whole_b" }} as count_b
from parts
union all
-- The empty itemset is on every receipt.
select 0, 0, {{ runs.a.transaction_count }}, {{ runs.b.transaction_count }},
    count(*) filter (where side = 'a'), count(*) filter (where side = 'b')
from {{ receipts }}
