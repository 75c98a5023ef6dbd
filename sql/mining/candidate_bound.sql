-- How many candidates the next self-join would make, before any drop out.
select coalesce(sum(siblings * (siblings - 1) / 2), 0)
from (select count(*) as siblings from level_{{ size }} group by prefix_id) as families
