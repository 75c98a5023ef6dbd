select
    0 as itemset_id, 0 as rule_id, cast(null as decimal(38, 6)) as revenue, revenue as margin,
    cast(null as double) as mean_basket_value, mean_basket_value as missed_revenue
where false
