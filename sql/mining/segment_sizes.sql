-- The first segments with their receipts; those that belong to none come first.
select segment, count(*) from chosen_receipts
group by segment
order by segment nulls first
limit {{ most }}
