-- One row per large basket. The XOR of its products' hashes stands for the set of them.
select transaction_id, bit_xor(hash(item_id)) as fingerprint
from transaction_items
{% if not receipts.is_all %}
where transaction_id between {{ receipts.first_id }} and {{ receipts.last_id }}
    and transaction_id in ({{ receipts }})
{% endif %}
group by transaction_id
having count(*) >= {{ least }}
