-- One row per numeric column: the marks that its values prove, and a value that proves neither.
select
    role,
    list_distinct(list(case
        when with_point is not null
            and (with_comma is null or regexp_matches(text, '^\W?[$£].*,\d{3}')) then 'point'
        when with_comma is not null and with_point is null then 'comma'
    end)),
    min(text) filter (where with_point <> with_comma)
from {{ readings }}
group by role
