-- Moves the waiting rows whose parents have been copied, and counts them.
create or replace temp table {{ waiting }}_ready as
select rowid as position
from {{ waiting }} as child
where
{% for key in keys %}
    {{ "and " if not loop.first }}(
    {% for column, _ in key.pairs %}
        child.{{ column | identifier }} is null or
    {% endfor %}
        exists (
            from rewritten.{{ table }} as parent
            where true
    {% for column, parent_column in key.pairs %}
                and parent.{{ parent_column | identifier }} = child.{{ column | identifier }}
    {% endfor %}
        )
    )
{% endfor %};
{{ insert }} {{ waiting }} where rowid in (from {{ waiting }}_ready);
delete from {{ waiting }} where rowid in (from {{ waiting }}_ready)
