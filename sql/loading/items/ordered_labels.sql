{% import "macros/loading.sql" as loading %}
-- Staged labels with their order, which matters only where an item has several spellings, and
-- takes a sort of them all.
select staged.*, {{ loading.label_order("stored") }} as label_order
from {{ labels }} as staged
join item_labels as stored on stored.label_id = staged.label_id
