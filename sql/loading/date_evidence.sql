-- How many days each order can read, and one on which they disagree.
select count(dmy), count(mdy), min(day_text) filter (where dmy is distinct from mdy)
from day_readings
