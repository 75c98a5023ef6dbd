select transaction_id, segment_number
from chosen_receipts
join (
    select segment, row_number() over (order by segment) as segment_number
    from (select distinct segment from chosen_receipts where segment is not null) as segments
) as numbers using (segment)
