-- `summed_lines` with the columns that the source lacks filled in.
select
    *,
{% if not has_figures %}
    cast(line_count as decimal(18, 6)) as quantity,
    cast(null as decimal(18, 6)) as amount,
{% endif %}
{% if not has_spellings %}
    cast(null as integer) as label_id,
{% endif %}
from summed_lines
