-- The codes and names that, typed exactly, mean just one item, and so need no search.
select word, list(distinct item_id)
from (select item_id, unnest([code, name]) as word from basket_words)
group by word
having count(distinct item_id) = 1
