-- One row per receipt, with its number of different items. The XOR of their hashes stands for the set.
select
    receipt_id,
    cast(count(*) as integer) as size{{ ",\n    bit_xor(hash(item_id)) as fingerprint" if has_fingerprints }}
from {{ lines }} as lines
group by receipt_id
