-- Fills the columns that the last migration added.

create temp table run_loads as
select distinct run_id, load_id
from (
    select run_id, unnest(generate_series(first_id, last_id)) as transaction_id
    from run_receipts
    semi join (from runs where not starts_with(scope, 'everything loaded')) using (run_id)
)
join load_transactions using (transaction_id);

update runs set
    run_key = cast(uuid() as varchar),
    series = name,
    version = case when name is not null then 1 end,
    options = json_object(
        'scope', json_object(
            'files', case when remote_source is null and not starts_with(scope, 'everything loaded')
                then regexp_extract(scope, '^(.*?) only', 1) end,
            -- Which loads those files were was not stored: they are the ones that it counted.
            'load_ids', case when remote_source is null and not starts_with(scope, 'everything loaded')
                and (select count(*) from loads where loaded_at <= mined_at) > 1 then (
                    select coalesce(list(load_id order by load_id), [0])
                    from run_loads
                    join loads using (load_id)
                    where run_loads.run_id = runs.run_id and loaded_at <= mined_at
                ) end,
            'remote', remote_source,
            'since', since,
            'until', until,
            'stores', json(coalesce(stores, '[]')),
            'where', condition,
            'max_basket_size', max_basket_size,
            'by', segment_by,
            'segment', segment
        ),
        'vocabulary', json_object('level', level, 'excluded', json(coalesce(excluded_items, '[]'))),
        'limits', json_object(
            'min_support', case when min_support <> 'automatic' and min_support not like 'top %'
                then min_support end,
            'min_confidence', cast(min_confidence as varchar),
            'top', case when min_support like 'top %' then cast(min_support[5:] as integer) end,
            'max_size', max_size,
            'max_consequent', max_consequent,
            'max_itemsets', greatest(5000000, least(2 * itemset_count, 100000000))
        ),
        'with_items', json(coalesce(with_items, '[]')),
        'name', case when segment is null then name else name[:-length(segment) - 2] end
    );

update run_items set level = runs.level, is_product = true from runs where runs.run_id = run_items.run_id;

create temp table shared_names as
select run_id, lower(name) as name_key
from (
    select run_id, code, name from run_items
    union select run_id, code, name from run_best_sellers
    union select run_id, code, items.name from items, runs where level is null
)
group by all
having count(*) > 1;

update run_items set label = case
    when name <> code and (run_id, lower(name)) in (select (run_id, name_key) from shared_names)
    then name || ' (' || code || ')' else name end;
update run_best_sellers set label = case
    when name <> code and (run_id, lower(name)) in (select (run_id, name_key) from shared_names)
    then name || ' (' || code || ')' else name end;

drop table shared_names;
drop table run_loads;
