select line_number, reason[len('malformed: ') + 1:200]
from skipped_rows
where load_id = {{ load_id }} and starts_with(reason, 'malformed')
order by line_number
limit 1
