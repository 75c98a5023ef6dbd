-- Whether time can split the receipts: all have a date, and not all the same.
select count(occurred_at) = count(*) and min(occurred_at) < max(occurred_at)
from receipts
join transactions using (transaction_id)
