select split_part(reason, ':', 1) as kind, count(*) as row_count
from skipped_rows
where load_id = {{ load_id }}
group by kind
order by row_count desc, kind
