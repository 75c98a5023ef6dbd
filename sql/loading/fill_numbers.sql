-- Some reports print a receipt's number on its first row only. That is taken to be so when no
-- number stands on two rows; otherwise a row without one belongs to no known receipt.
update source_table
set receipt = filled.receipt
from (
    select rowid as row, last_value(receipt ignore nulls) over (order by rowid) as receipt
    from source_table
) as filled
where source_table.rowid = filled.row
    and source_table.receipt is null
    and not regexp_matches(coalesce({{ item_columns | join("::varchar, ") }}::varchar), {{ total_row | literal }})
    and (
        select count(distinct ({{ key_cells | join(", ") }})) = count(*)
        from source_table
        where receipt is not null
    )
