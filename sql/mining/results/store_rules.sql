{% import "macros/measures.sql" as measures %}
{% set n, a, c, t = "support_count", "antecedent_count", "consequent_count", receipts %}
-- Rules as the table `rules` keeps them.
select
    {{ run_id }} as run_id, rule_id, itemset_id, antecedent_id, consequent_id, support_count,
    {{ measures.support(n, a, c, t) }} as support,
    {{ measures.confidence(n, a, c, t) }} as confidence,
    {{ measures.lift(n, a, c, t) }} as lift
from {{ rules }}
