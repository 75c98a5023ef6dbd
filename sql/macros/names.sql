{# An item's name, with its code beside it where another row of the query has that name. #}
{% macro label(name="name", code="code") -%}
case when count(*) over (partition by lower({{ name }})) > 1 and {{ name }} <> {{ code }}
    then {{ name }} || ' (' || {{ code }} || ')' else {{ name }} end
{%- endmacro %}

{# The words of a name that can say what the thing is: no sizes, colours or little words. #}
{% macro words(name) -%}
list_filter(
    regexp_extract_all(lower(left({{ name }}, 300)), '[\pL\pN]+'),
    lambda word: length(word) > 2 and not regexp_matches(word, '\pN') and word not in (
        'and', 'the', 'with', 'for', 'und', 'mit', 'con', 'com', 'avec', 'set', 'pack', 'design',
        'small', 'medium', 'large', 'mini', 'organic', 'fresh', 'frozen', 'assorted',
        'black', 'blue', 'brown', 'green', 'grey', 'ivory', 'pink', 'purple', 'red', 'white', 'yellow'
    )
)
{%- endmacro %}

{# Whether two rows of receipts/ranges.sql are of one range: by the catalog where it has both, else
   by names that share two words, or the first or the last. #}
{% macro same_range(a, b) -%}
(lower({{ a }}.name) = lower({{ b }}.name) or coalesce(
    {{ a }}.range_key = {{ b }}.range_key,
    {{ a }}.first_word = {{ b }}.first_word or {{ a }}.words[-1] = {{ b }}.words[-1]
        or len(list_intersect({{ a }}.words, {{ b }}.words)) > 1,
    false
))
{%- endmacro %}
