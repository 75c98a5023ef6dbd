from comparison
{% if not show_unchanged %}
where change <> 'unchanged'
{% endif %}
order by p_value, abs(support_b - support_a) desc, antecedent, consequent
{% if limit %}
limit {{ limit }}
{% endif %}
