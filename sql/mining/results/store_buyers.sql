-- One row per itemset that some buyer took more than once. Each other receipt is a buyer of one.
insert into itemset_buyers by name
select
    {{ run_id }} as run_id,
    itemset_id,
    support_count - repeats as customers,
    support_count + excess as squared_receipts,
    most_by_one
from (
    select
        itemset_id,
        sum(times - 1) as repeats,
        sum(times * (times - 1)) as excess,
        max(times) as most_by_one
    from (
        select itemset_id, cast(sum(copies) as bigint) as times
        from ({% with least_size = 2 %}{% include "runs/holders.sql" %}{% endwith %})
        join {{ buyers }} on transaction_id = receipt_id
        group by itemset_id, buyer
        having times > 1
    )
    group by itemset_id
)
join (select itemset_id, support_count from itemsets where run_id = {{ run_id }}) using (itemset_id)
