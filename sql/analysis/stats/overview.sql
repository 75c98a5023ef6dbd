select
    (select count(*) from transactions) as receipts,
    (select count(*) from items) as items,
    cast(sum(items) as bigint) as purchases,
    cast((
{% if counts_pairs %}{% include "analysis/stats/distinct_pairs.sql" %}{% else %}null{% endif %}

    ) as bigint) as distinct_pairs,
    (select cast(min(occurred_at) as date) from transactions) as first_day,
    (select cast(max(occurred_at) as date) from transactions) as last_day,
    (select count(distinct lower(store)) from transactions) as stores,
    (select case when count(revenue) = count(*) then sum(revenue) end from {{ sales }}) as revenue,
    (select sum(returned_amount) from item_returns) as returned_amount,
{% for measure in ["items", "units"] %}
    {% for statistic in ["min", "median", "mean", "max"] %}
    {{ statistic }}(basket_totals.{{ measure }}) as {{ statistic }}_{{ measure }},
    {% endfor %}
{% endfor %}
from {{ baskets }} as basket_totals
