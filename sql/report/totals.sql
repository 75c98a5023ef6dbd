-- One row about the run's items. A sum with a part missing is unknown, not smaller.
select
    count(*) as item_count,
    cast(case when count(revenue) = count(*) then sum(revenue) end as double) as revenue,
    count(*) filter (where receipts = 1 and is_product is not false) as sold_once,
    -- The recount found as many purchases as the run did, and the same of its best sellers.
    coalesce(sum(receipts), 0)
        = (select coalesce(sum(size * receipts), 0) from run_basket_sizes where run_id = {{ run_id }})
    and not exists (
        select support_count from run_best_sellers where run_id = {{ run_id }}
        except all
        select receipts from {{ item_totals }}
    ) as is_intact
from {{ item_totals }}
