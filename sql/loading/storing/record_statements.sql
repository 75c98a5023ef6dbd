-- Records what each load says where they differ. Until now the earlier ones said what is stored.
insert into stated_values (load_id, transaction_id, field, value)
select load_id, transaction_id, field, stored
from {{ values }} join load_transactions using (transaction_id)
where not is_stated
union all
select {{ load_id }}, transaction_id, field, given from {{ values }};

{% if amounts.rows %}
insert into stated_amounts (load_id, transaction_id, label_id, amount, discount)
select load_id, transaction_id, label_id, amount, discount
from (
    select transaction_id, label_id, amount, discount from unmerged_lines
    union all
    select transaction_id, coalesce(label_id, item_id), amount, discount
    from transaction_items
    where transaction_id not in (select transaction_id from unmerged_lines)
)
join load_transactions using (transaction_id)
where transaction_id in (select transaction_id from {{ amounts }} where not is_stated)
union all
select {{ load_id }}, transaction_id, label_id, sum(amount), sum(discount)
from {{ purchases.lines }}
join {{ amounts }} using (receipt_id)
where reason is null and label_id is not null
group by transaction_id, label_id
{% endif %}
