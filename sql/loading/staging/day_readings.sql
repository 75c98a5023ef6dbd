-- One row per distinct day as written, read in each order. A spelling that leaves no doubt reads
-- the same in all three.
with in_english as (
    select
        day_text,
        {{ "regexp_replace(" * (other_months | length) }}
            -- Without a weekday before the day's number, or the "de" of 3 de mayo de 2024.
            regexp_replace(lower(day_text), '^\pL+\.?,? (\d\d?\.? \pL{2,}.*\d)$', '\1').replace(' de ', ' ')
{% for month, starts in other_months.items() %}
            , '(^|\PL)({{ starts }})\pL*', '\1{{ month }}')
{% endfor %}
            .strip_accents() as english
    from (select distinct day_text from {{ parts }})
),
spelled as (
    select
        day_text,
        regexp_replace(rtrim(day_text, '日일.'), '[-/.年月년월]\s*', '-', 'g') as dashed,
        trim(regexp_replace(
            regexp_replace(
                english,
                '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(\d)(st|nd|rd|th|er)\b', '\2', 'g'
            ),
            '([a-z]{3})[a-z]*[-/.,\s]*|[-/.,\s]+', '\1 ', 'g'
        )) as worded,
        case when regexp_matches(day_text, '\d{4}$') then '%Y' else '%y' end as year,
        try_cast(day_text as double) as number
    from in_english
),
certain as (
    select
        *,
        regexp_full_match(dashed, '\d\d?-\d\d?-(\d\d|\d{4})') as is_numeric,
        case
{% if day_pattern %}
            when true then try_strptime(day_text, {{ day_pattern | literal }})
{% endif %}
            when regexp_full_match(dashed, '\d{4}-\d\d?-\d\d?')
                then try_strptime(dashed, '%Y-%m-%d')
            when regexp_full_match(day_text, '(19|20)\d{6}') then try_strptime(day_text, '%Y%m%d')
            when regexp_full_match(day_text, '(19|20)\d{12}')
                then try_strptime(day_text, '%Y%m%d%H%M%S')
            -- A spreadsheet's day number, then seconds and milliseconds since 1970.
            when number between 20000 and 80000
                then timestamp '1899-12-30' + to_seconds(round(number * 86400))
            when number between 5e8 and 5e9 then make_timestamp(cast(number * 1e6 as bigint))
            when number between 5e11 and 5e12 then make_timestamp(cast(number * 1e3 as bigint))
            when year = '%Y' then try_strptime(worded, ['%d %b %Y', '%d%b %Y', '%b %d %Y'])
            else try_strptime(worded, ['%d %b %y', '%d%b %y', '%b %d %y'])
        end as day
    from spelled
)
select
    day_text,
{% for order, layout in [("dmy", "%d-%m-"), ("mdy", "%m-%d-")] %}
    case
        when {{ "true" if day_pattern else "not is_numeric" }} then day
    {% if order == "mdy" and not is_order_given %}
        when contains(day_text, '.') then dmy
    {% endif %}
        when year = '%Y' then try_strptime(dashed, '{{ layout }}%Y')
        else try_strptime(dashed, '{{ layout }}%y')
    end as {{ order }},
{% endfor %}
    case when is_numeric then try_strptime(dashed, '%y-%m-%d') else day end as ymd
from certain
