-- Every key of every object, in order of first use: a void flag may first appear late.
select key
from (
    select first_row, unnest(keys) as key, generate_subscripts(keys, 1) as place
    from (select json_keys(json) as keys, min(rowid) as first_row from {{ rows }} group by keys)
)
group by key
order by min((first_row, place))
