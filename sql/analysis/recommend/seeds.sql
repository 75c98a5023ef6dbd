{# What draws partners to a basket: its items or, for new products on a next trip, the customer's habits. #}
select basket_id, unnest(item_ids) as item_id, cast(1 as double) as pull from {{ baskets }}
{% if evidence.trending and new_only %}
union all
select basket_id, item_id, pull from {{ baskets }} join {{ evidence.habits }} using (customer_id) where pull > 0
{% endif %}
