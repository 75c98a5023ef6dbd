(select support_count from level_{{ size }} where true
{%- for item in required %}

    and (select max(itemset_id) from level_1 where item_id = {{ item }})
        in ({% for at in range(1, size + 1) %}item_{{ at }}{{ ", " if not loop.last }}{% endfor %})
{%- endfor %}) as counted_{{ size }}
