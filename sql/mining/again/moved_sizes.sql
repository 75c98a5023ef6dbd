-- A run's basket sizes, after receipts came or went.
select size, cast(sum(receipts) as bigint) as receipts
from (
    select size, receipts from run_basket_sizes where run_id = {{ run_id }}
{% for change in changes %}
    union all
    select size, {{ change.sign }}receipts from {{ change.survey.size_counts }}
{% endfor %}
)
group by size
having sum(receipts) > 0
