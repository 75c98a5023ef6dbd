{# A cell as it is shown: one Unicode form, single spaces, and NULL when empty. #}
{% macro tidy(text) -%}
case when regexp_full_match({{ text }}, '[!-~]+( [!-~]+)*') then {{ text }}
    else nullif(trim(regexp_replace(
        nfc_normalize({{ text }}), '[\s\pZ\x00\x{200B}\x{FEFF}]+', ' ', 'g'
    )), '')
end
{%- endmacro %}

{# Equal for two tidy spellings of one item. The sharp s and the final sigma have no capital of
   their own, and curly quotes and full-width letters are other forms of the plain ones. #}
{% macro match_key(text) -%}
case when strlen({{ text }}) = length({{ text }}) then lower({{ text }})
    else translate(
        replace(lower({{ text }}), 'ß', 'ss'),
        'ς‘’“”０１２３４５６７８９ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ（）',
        'σ' || chr(39) || chr(39) || '""0123456789abcdefghijklmnopqrstuvwxyz()'
    )
end
{%- endmacro %}

{# Cheaper than tidy, for columns with millions of values. #}
{% macro trimmed(text) -%}
case when {{ text }} between '!' and '~'
        and not (suffix({{ text }}, ' ') or suffix({{ text }}, chr(9)) or suffix({{ text }}, chr(160)))
    then {{ text }}
    else nullif(regexp_replace({{ text }}, '^[\s\pZ\x{FEFF}]+|[\s\pZ]+$', '', 'g'), '')
end
{%- endmacro %}

{# True if `text` is the one plain way to write `number`, its value; else, as for 007, it fails a cast.
   Writing each number out is slow, so most pass by having a digit for each character. Only
   hexadecimal, which starts with 0, or an exponent, which gives two zeros, could do that too. #}
{% macro require_plain(text, number) -%}
case when ({{ text }}) >= '1' and {{ number }} % 100 <> 0
        and {{ number }} >= [{% for power in range(19) %}{{ 10 ** power }}{{ ", " if not loop.last }}{% endfor %}][strlen({{ text }})]
    then true
    when cast({{ number }} as varchar) is not distinct from {{ text }} then true
    else cast('not plain: ' || {{ text }} as boolean)
end
{%- endmacro %}

{# The id of a store, a till or a customer: trimmed, and 17850 where a data frame wrote 17850.0. #}
{% macro id(text) -%}
case when suffix({{ text }}, '.0') and regexp_full_match({{ text }}, '-?\d+\.0') then {{ text }}[:-3]
    else {{ trimmed(text) }}
end
{%- endmacro %}

{# A customer's id, or NULL for zeros and for the words that stand for nobody. #}
{% macro customer(text, nobody) -%}
case when not (lower(trim({{ text }})) in ({{ nobody | map("literal") | join(", ") }})
    or (ltrim({{ text }}) < '1' and regexp_full_match({{ text }}, '\s*(0+|-1)(\.0)?\s*')))
    then {{ id(text) }}
end
{%- endmacro %}
