{% import "macros/statistics.sql" as statistics %}
{% macro least_index() %}1.5{% endmacro %}

{# ln of the chance of a pair's `switches` if it should have `to_beat`, and each `scatter` of them are
   one witness. Each pair gets the part of its category's allowance for error that it has of the
   expected switches. #}
{% macro log_chance(to_beat, scatter) -%}
{{ statistics.log_binomial_tail(
    "(switches / " ~ scatter ~ ")", "(greatest(lost, switches) / " ~ scatter ~ ")", "(" ~ to_beat ~ " / lost)"
) }} + ln(total / expected)
{%- endmacro %}

{# The rows of a relation with `log_chance` that pass Benjamini and Hochberg's step: the more switches
   stand out, the less each has to. The allowance is stricter than elsewhere, because each of a shop's
   many categories gets one. #}
{% macro passing(tested) -%}
select * exclude (place, log_chance)
from (
    select *, count(*) over (partition by category_id order by log_chance) as place
    from {{ tested }}
    where log_chance is not null
)
qualify place <= max(place) filter (where log_chance < ln(0.01 * place)) over (partition by category_id)
{%- endmacro %}
