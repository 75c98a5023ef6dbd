{% import "macros/measures.sql" as measures %}
{% set counts = ["together", "antecedent_receipts", "receipts", receipt_count] %}
-- The suggestions as users see them, from the rows of grounds.sql.
select
{% for column in leading %}
    {{ column }},
{% endfor %}
    rank, item, code,
    case
{% if has_habits %}
        when trips > 0 and (together is null or 2 * bonus >= score) then 'habit'
{% endif %}
        when together > 0 then 'rule'
        else 'best seller'
    end as basis,
    antecedent,
    {{ measures.confidence(*counts) }} as confidence,
    {{ measures.lift(*counts) }} as lift,
    coalesce(together, receipts) as support_count,
    rule_id, antecedent_code, score,
{% if has_habits %}
    date '1970-01-01' + last_day as last_bought, rebuy_days,
{% elif "customer" in leading %}
    cast(null as date) as last_bought, cast(null as double) as rebuy_days,
{% endif %}
    case basis
{% if has_habits %}
        when 'habit' then concat(
            case
                when trips < 3 then if(trips = 1, 'bought it once', 'bought it twice')
                when rebuy_days < 1.5 then 'buys it daily'
                when rebuy_days > 0 then printf('buys it every %.0f days', rebuy_days)
                else printf('bought it %d times', trips)
            end,
            '; last on ' || strftime(last_bought, '%-d %b'),
            ' ' || nullif(year(last_bought), {{ last_year | literal }})
        )
{% endif %}
        when 'rule' then printf('with %s on %,d receipts', antecedent, together)
        else printf('on %,d of all %,d receipts', receipts, {{ receipt_count }})
    end as reason
from {{ grounds }}
{% if is_ordered %}
order by basket_id, rank
{% endif %}
