{% import "dialects/" ~ dialect ~ ".sql" as engine %}
-- One row per spot in a block of {{ word_bits * words }} receipts, with only that bit set.
select
    spot,
{% for word in range(words) %}
    if({{ engine.divided("spot", word_bits) }} = {{ word }}, bit, 0) as w{{ word }}{{ "," if not loop.last }}
{% endfor %}
from (
    select spot, {{ engine.bit("spot % " ~ word_bits) }} as bit
    from range({{ word_bits * words }}) as spots (spot)
) as bits
