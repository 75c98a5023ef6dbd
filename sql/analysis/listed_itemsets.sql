{% import "macros/results.sql" as results %}
-- The itemsets in `shown`, readable.
select
    labels.label as items, size, support_count, support, is_closed, is_maximal,
    money.revenue, money.margin, money.mean_basket_value, run_id, itemset_id
from shown
join ({{ results.labels(run_id, "select itemset_id from shown") }}) as labels using (itemset_id)
left join itemset_money as money using (itemset_id)
order by place
