-- Some reports print a receipt's number on its first row only. That is taken to be so when no
-- number stands on two rows; otherwise a row without one belongs to no known receipt.
update {{ rows.table }} as source
set receipt = filled.receipt
from (
    select rowid as row, last_value(receipt ignore nulls) over (order by rowid) as receipt
    from {{ rows.table }}
) as filled
where source.rowid = filled.row
    and source.receipt is null
    and not regexp_matches(coalesce({{ rows.item_columns | join("::varchar, ") }}::varchar), {{ total_row | literal }})
    and (
        select count(distinct ({{ keys | join(", ") }})) = count(*)
        from {{ rows.table }}
        where receipt is not null
    )
