-- The rules that the page holds: the best of all, the findings, and the best few of every item and
-- drawn pair. Items that no chart names share the room that is reserved. A pair comes both ways round.
with
share as (select greatest({{ reserved }} // greatest(count(*), 1), 1) as room from {{ tallies }} where b is null),
kept as (
    from {{ ranked }}
    where place <= {{ count }}
        or list_contains(cast({{ findings | literal }} as integer[]), rule_id)
        or place in (
            select unnest(
                if(b is not null or list_contains(cast({{ featured | literal }} as integer[]), a), places, places[:room])
            )
            from {{ tallies }}, share
        )
)
from {{ ranked }}
where rule_id in (select rule_id from kept) or itemset_id in (select itemset_id from kept where size = 2)
