{% import "macros/text.sql" as text %}
-- Gives each item in `given` its commonest category there, in place of any that it had.
-- A level keeps the spelling under which it is already known.
create or replace temp table chosen_categories as
with tidied as (
    select match_key, level, {{ text.tidy("category") }} as category, sum(uses) as uses
    from {{ given }}
    group by all
)
select
    match_key,
    coalesce(
        (select min(level) from catalog_categories where lower(level) = lower(tidied.level)), level
    ) as level,
    first(category order by uses desc, category) as category
from tidied
where category is not null
group by match_key, tidied.level;

delete from catalog_categories using chosen_categories as chosen
where catalog_categories.match_key = chosen.match_key and catalog_categories.level = chosen.level;

insert into catalog_categories by name from chosen_categories
