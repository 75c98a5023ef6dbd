{% import "macros/names.sql" as names %}
{% import "macros/text.sql" as text %}
-- One row per item, with what tells its range. An item that is a category is a range of its own.
select
    item_id,
    name,
    case when items.level is null then {{ text.match_key("category") }} else items.match_key end
        as range_key,
    words,
    -- One that starts very many names is a brand, which spans ranges.
    case when count(*) over (partition by words[1]) <= greatest(10, count(*) over () / 25)
        then words[1] end as first_word
from (select item_id, name, match_key, level, {{ names.words("name") }} as words from {{ items }}) as items
left join (select match_key, category from catalog_categories where level = ({% include "receipts/range_level.sql" %}))
    using (match_key)
