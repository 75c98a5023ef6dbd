-- How many itemsets of each size a run found.
select size, count(*) from itemsets
where run_id = {{ run_id }} and not is_helper
group by size
order by size
