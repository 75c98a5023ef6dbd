-- Whether the recount found as many purchases as the run did, and the same of its best sellers.
select
    (select coalesce(sum(receipts), 0) from item_totals)
        = (select coalesce(sum(size * receipts), 0) from run_basket_sizes where run_id = {{ run_id }})
    and not exists (
        select support_count from run_best_sellers where run_id = {{ run_id }}
        except all
        select receipts from item_totals
    )
