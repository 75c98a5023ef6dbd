-- How many values of a key are repeated, and how many hold a NULL.
select
    count(*) filter (where copies > 1),
    count(*) filter (where {{ key | join(" is null or ") }} is null)
from (select {{ key | join(", ") }}, count(*) as copies from {{ table }} group by all)
