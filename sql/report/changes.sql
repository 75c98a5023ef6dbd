-- The clearest changes, taken from each kind in turn, and not both ways round of one rule.
with
one_way as (
    from ({{ comparison }})
    qualify row_number() over (
        partition by least(antecedent, consequent), greatest(antecedent, consequent)
        order by p_value, rule_key
    ) = 1
),
clearest as (
    from one_way
    order by row_number() over (partition by change order by p_value, rule_key), p_value, rule_key
    limit {{ count }}
)
from clearest
order by list_position({{ kinds | literal }}, change), p_value, rule_key
