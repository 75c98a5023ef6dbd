-- How many of some receipts hold each itemset of a tree.
select itemset_id, count(*) as found
from ({% with least_size = 2 %}{% include "runs/holders.sql" %}{% endwith %})
group by itemset_id
