-- What this catalog says replaces what an earlier one said; what it leaves blank stays.
create or replace temp table merged_catalog as
select match_key, coalesce(given.name, stored.name) as name, coalesce(given.unit_cost, stored.unit_cost)
from (
    select match_key, min(name) as name, min(unit_cost) as unit_cost from {{ entries }} group by 1
) as given
full join catalog_items as stored using (match_key);

delete from catalog_items;
insert into catalog_items from merged_catalog;
