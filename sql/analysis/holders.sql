-- One row per wanted itemset and receipt that holds it, grown an item at a time from its rarest.
with recursive
singles as materialized (
    select itemset_id, receipt_id from run_lines join (from tree where size = 1) using (item_id)
),
held as (
    select pair.itemset_id, receipt_id
    from singles
    join (from run_lines where item_id in (select item_id from tree where size = 2)) as lines using (receipt_id)
    join (from tree where size = 2) as pair on pair.parent_id = singles.itemset_id and pair.item_id = lines.item_id
    union all
    select tree.itemset_id, held.receipt_id
    from held
    join tree on tree.parent_id = held.itemset_id
    semi join run_lines as lines on lines.receipt_id = held.receipt_id and lines.item_id = tree.item_id
)
from (from singles union all from held)
where itemset_id in (select itemset_id from {{ wanted }})
