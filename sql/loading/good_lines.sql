-- One row per line that counts, as narrow as the source allows.
select
    receipt_id, item_id
    {{ ", label_id, label_order" if has_spellings }}
    {{ ", quantity, amount" if figure_columns }}
from ({% with join = "join" %}{% include "loading/judged_lines.sql" %}{% endwith %})
where reason is null
