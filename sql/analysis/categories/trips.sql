-- One row per dated trip of a customer to a category, with what they took there.
select category_id, customer_id, trip, list(item_id) as items
from {{ trip_lines }}
where trip > 0 and category_id is not null
group by category_id, customer_id, trip
