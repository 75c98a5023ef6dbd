select count(distinct value) >= 3 and max(abs(value)) < 1
    and not bool_or(regexp_matches(text, '[%\p{Sc}]'))
from numbers
where role = 'discount' and value <> 0
