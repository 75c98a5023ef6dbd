-- The rows that pairing up each lane's items makes, and those of trying each item's partners.
select
    (select coalesce(sum(items * items), 0) from (select count(*) as items from {{ bought }} group by lane)),
    (
        select coalesce(sum(lanes * partners), 0)
        from (select item_id, count(*) as lanes from {{ bought }} group by item_id)
        join (select item_id, itemset_id as parent_id from {{ tree }} where size = 1) using (item_id)
        join (select parent_id, count(*) as partners from {{ tree }} group by parent_id) using (parent_id)
    )
