-- A short list of the codes and names most like a text that matched nothing.
select label
from (select unnest([code, name]) as label from {{ items }})
where length(label) < 1000
group by label
order by
    contains(lower(label), lower({{ text | literal }})) desc,
    jaro_winkler_similarity(lower(label), lower({{ text | literal }})) desc
limit 200
