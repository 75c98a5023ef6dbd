-- Removes what no load needs any more.
{% for table in ["unmerged_lines", "transaction_tills"] %}
delete from {{ table }}
where transaction_id not in (select transaction_id from transactions)
    and transaction_id not in (select transaction_id from replaced_transactions);
{% endfor %}

delete from item_labels
where label_id not in (
    select label_id from load_labels
    union select label_id from unmerged_lines
    union select label_id from stated_amounts
    union select coalesce(label_id, item_id) from transaction_items
);

-- A customer's attributes go with the last receipt.
delete from customer_attributes
where customer in (select customer from {{ customers }} except ({{ all_customers }}))
