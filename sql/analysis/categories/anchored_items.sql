-- One row per product, with the item that it counts as. The anchor's products are item 0.
select product_id, if(product_id in ({{ anchor }}), 0, item_id) as item_id
from {{ products }}
union
select item_id, 0 from ({{ anchor }})
