select cast(prefix_id as bigint) * {{ width }} + sibling_id as bucket, 1 as support_count
from family where size = 2
