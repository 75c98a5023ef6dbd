-- Codes that seem to say "no code", and stand beside several names.
select min(code), count(distinct name_key)
from spellings
where code_key in ('null', 'none', 'nan', 'na', 'n/a', '#n/a', '\n', '-', '0')
group by code_key
having count(distinct name_key) > 1
