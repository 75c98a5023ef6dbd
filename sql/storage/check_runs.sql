-- One row per way in which results disagree with each other, with how many do and the first of them.
with
-- The XOR of its members' hashes stands for an itemset, so that sets compare as numbers do.
sets as materialized (
    select *
    from itemsets
    left join (
        select run_id, itemset_id, count(*) as members, bit_xor(hash(item_id)) as fingerprint
        from itemset_items
        group by all
    ) using (run_id, itemset_id)
),
problems as (
    select 'An itemset''s size differs from its members' as problem, run_id, 'itemset' as kind,
        itemset_id as id
    from sets
    where size is distinct from coalesce(members, 0)

    union all
    select 'An itemset is stored twice', run_id, 'itemset', max(itemset_id)
    from sets
    group by run_id, size, fingerprint
    having count(*) > 1

    union all
    select 'An itemset''s count is outside its run''s bounds', run_id, 'itemset', itemset_id
    from itemsets
    join runs using (run_id)
    where (support_count between min_count and transaction_count) is not true

    union all
    select distinct 'An itemset disagrees with its subsets', whole.run_id, 'itemset', whole.itemset_id
    from sets as whole
    join itemset_items as member using (run_id, itemset_id)
    left join sets as rest on rest.run_id = whole.run_id and rest.itemset_id = member.rest_id
    where whole.size > 1 and (
        rest.support_count >= whole.support_count
            and rest.fingerprint = xor(whole.fingerprint, hash(item_id))
    ) is not true

    union all
    select 'An item disagrees with its itemset', run_id, 'item', item_id
    from run_items
    left join sets using (run_id, itemset_id)
    where (run_items.support_count = sets.support_count and fingerprint = hash(item_id)) is not true

    union all
    select 'A rule disagrees with its itemsets', rules.run_id, 'rule', rule_id
    from rules
    join runs using (run_id)
    join sets as whole using (run_id, itemset_id)
    join sets as a on a.run_id = rules.run_id and a.itemset_id = antecedent_id
    join sets as c on c.run_id = rules.run_id and c.itemset_id = consequent_id
    where (
        a.size + c.size = whole.size
        and xor(a.fingerprint, c.fingerprint) = whole.fingerprint
        and rules.support_count = whole.support_count
        and abs(support * transaction_count / whole.support_count - 1) < 1e-9
        and abs(confidence * a.support_count / whole.support_count - 1) < 1e-9
        and abs(lift * c.support_count / transaction_count / confidence - 1) < 1e-9
        and confidence > min_confidence - 1e-9
    ) is not true

    union all
    select
        unnest([
            case when itemset_count <> coalesce(itemsets_found, 0)
                then 'A run''s itemset_count differs from its itemsets' end,
            case when rule_count <> coalesce(rules_found, 0)
                then 'A run''s rule_count differs from its rules' end,
            case when remote_source is null and transaction_count <> coalesce(receipts_found, 0)
                then 'A run''s transaction_count differs from run_receipts' end
        ]),
        run_id, null, null
    from runs
    left join (select run_id, count(*) as itemsets_found from itemsets where not is_helper
        group by all) using (run_id)
    left join (select run_id, count(*) as rules_found from rules group by all) using (run_id)
    left join (select run_id, sum(last_id - first_id + 1) as receipts_found from run_receipts
        group by all) using (run_id)
)
select problem, count(*), first(concat(kind || ' ' || id || ' of ', 'run ', run_id) order by run_id, id)
from problems
where problem is not null
group by problem
order by problem
