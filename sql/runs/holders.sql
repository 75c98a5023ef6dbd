-- One row per itemset of a tree and receipt that holds it, grown an item at a time from its rarest.
-- Pairs come from a self-join on the receipt; after that an itemset has few children to try.
with recursive
singles as materialized (
    select itemset_id, receipt_id from {{ lines }} join (from {{ tree }} where size = 1) using (item_id)
),
held as (
    select pair.itemset_id, receipt_id
    from singles
    join (from {{ lines }} where item_id in (select item_id from {{ tree }} where size = 2)) as lines
        using (receipt_id)
    join (from {{ tree }} where size = 2) as pair
        on pair.parent_id = singles.itemset_id and pair.item_id = lines.item_id
    union all
    select tree.itemset_id, held.receipt_id
    from held
    join {{ tree }} as tree on tree.parent_id = held.itemset_id
    semi join {{ lines }} as lines
        on lines.receipt_id = held.receipt_id and lines.item_id = tree.item_id
)
{{ "from singles union all " if least_size == 1 }}from held
