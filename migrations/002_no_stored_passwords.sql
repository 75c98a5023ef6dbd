-- Format 1 could store a password with a database's URL, when an @ stood in the user's name or in
-- a setting. What is left of a URL here is known to be safe; one in doubt keeps only its scheme.
-- The rewrite that ends every upgrade takes the old text out of the file's bytes.

create or replace temp macro safe_address(piece, place :=
    '(?:[\w.-]+|\[[\w:]+\])(?::\d+)?/[\w./*=-]*(?:[ ,][^@]*)?(?:, where .*)?$'
) as case
    when not regexp_matches(piece, '^[\w+]+://[^:/@,]*@') then piece
    when regexp_matches(piece, '(?s)^[\w+]+://[^:/@]*@' || place) then piece
    when regexp_matches(piece, '(?s)^[\w+]+://[\w.@+-]*:.*@' || place)
        then regexp_replace(piece, '(?s)^([\w+]+://[\w.@+-]*):.*(@' || place || ')', '\1\2')
    else regexp_extract(piece, '^[\w+]+://') || '...'
        || regexp_extract(piece, '(?s) only(, (since|until|store|where|baskets) .*)?$')
end;

-- A run's scope can name several sources.
create or replace temp macro without_passwords(text) as array_to_string(
    [safe_address(piece) for piece in split(regexp_replace(text, ', ([\w+]+://)', chr(31) || '\1', 'g'), chr(31))],
    ', '
);

create or replace temp table leaks as
select text
from (select source as text from loads union select scope from runs union select remote_source from runs)
where without_passwords(text) <> text;

update loads set source = without_passwords(source) where source in (from leaks);
update runs set scope = without_passwords(scope) where scope in (from leaks);
update runs set remote_source = without_passwords(remote_source) where remote_source in (from leaks);

-- --save can have made copies, which outlive their load or run.
insert into follow_up by name
select format(
    'update saved."{0}" set "{1}" = without_passwords("{1}") where "{1}" like ''%://%'' and ({2} or "{1}" in (from leaks))',
    replace(table_name, '"', '""'),
    replace(column_name, '"', '""'),
    column_name in ('source', 'scope', 'remote_source')
) as statement
from duckdb_columns()
semi join duckdb_tables() using (table_oid)
where database_name = current_database() and schema_name = 'saved' and data_type = 'VARCHAR'
    and not is_generated;

insert into follow_up by name
select 'This file held a database URL that may have included its password, which is now removed. '
    || 'Change that password, and publish again wherever this file was published.' as warning
where exists (from leaks)
