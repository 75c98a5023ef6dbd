{% import "macros/results.sql" as results %}
-- The itemsets that are shown, readable.
select
    labels.label as items, size, support_count, support, is_closed, is_maximal,
    money.revenue, money.margin, money.mean_basket_value, labels.codes, run_id, itemset_id
from {{ shown }}
join ({{ results.labels(run_id, "select itemset_id from " ~ shown) }}) as labels using (itemset_id)
left join {{ money }} as money using (itemset_id)
order by place
