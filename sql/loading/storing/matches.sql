{% import "macros/loading.sql" as loading %}
-- One row per staged receipt and stored receipt that may be the same sale. `known_id` is set where it
-- is; otherwise `cause` says what differs. What only one of them knows is no difference.
with staged as materialized (
    select number as receipt, columns(lambda name: name <> 'receipt') from {{ staged.receipts }}
),
stored as materialized (
    from {{ loading.keyed("transactions") }}
    where receipt in (select receipt from staged)
{% if days %}
        and (occurred_at is null or occurred_at between {{ days[0] | literal }} and {{ days[1] | literal }})
{% endif %}
),
-- Numbers are reused, so they are looked up with their store and day wherever all have those.
vague as materialized (
    select receipt, bool_or(store is null) as lacks_store, bool_or(occurred_at is null) as lacks_day
    from (select receipt, store, occurred_at from staged union all select receipt, store, occurred_at from stored)
    where store is null or occurred_at is null
    group by receipt
),
{% for side in ["staged", "stored"] %}
{{ side }}_keys as (
    select
        *,
        case when lacks_store is not true then lower(store) end as store_key,
        unnest(case when lacks_day or occurred_at is null then [null] else list_distinct([
    {% for sign in ["-", "+"] if side == "staged" %}
            cast(occurred_at {{ sign }} to_seconds({{ loading.longest_pause() }}) as date),
    {% endfor %}
            cast(occurred_at as date)
        ]) end) as day
    from {{ side }} left join vague using (receipt)
),
{% endfor %}
paired as materialized (
    select
        staged.receipt_id, stored.transaction_id,
        (staged.store is null) <> (stored.store is null) or (staged.till is null) <> (stored.till is null)
            or staged.occurred_at is distinct from stored.occurred_at as is_loose,
        case
            when {{ loading.has_clock("staged") }} and {{ loading.has_clock("stored") }}
                and abs(epoch(staged.occurred_at - stored.occurred_at)) >= 60 then 'another time'
            when staged.customer <> stored.customer then 'another customer'
{% for column, name in compared.items() %}
            when staged.{{ column }} <> whole.{{ name | identifier }} then 'other kept values'
{% endfor %}
        end as cause
    from staged_keys as staged
    join stored_keys as stored
        on {{ loading.same("staged", "stored", ["store_key", "day"]) }} and {{ loading.same_sale("staged", "stored") }}
{% if compared %}
    join transactions as whole on whole.transaction_id = stored.transaction_id
{% endif %}
),
differing as (
    select distinct receipt_id, transaction_id
    from (
        select receipt_id, paired.transaction_id, bought.item_id, bought.quantity, bought.amount
        from paired join transaction_items as bought on bought.transaction_id = paired.transaction_id
    ) as stored
    full join (from paired join {{ purchases.net_lines }} using (receipt_id) where quantity > 0) as staged
        using (receipt_id, transaction_id, item_id)
    where stored.quantity is distinct from staged.quantity or stored.amount <> staged.amount
),
judged as materialized (
    select
        receipt_id, transaction_id, is_loose,
        case when differing.receipt_id is not null then 'other contents' else cause end as cause
    from paired
    left join differing using (receipt_id, transaction_id)
),
-- A stored receipt is the twin of at most one, and is then no rival to the others.
twins as materialized (
    select min((is_loose, receipt_id))[2] as receipt_id, transaction_id
    from (
        select receipt_id, min((is_loose, transaction_id))[2] as transaction_id, min(is_loose) as is_loose
        from judged where cause is null group by receipt_id
    )
    group by transaction_id
)
select receipt_id, transaction_id, transaction_id as known_id, cast(null as varchar) as cause from twins
union all
select receipt_id, transaction_id, null, coalesce(cause, 'other contents')
from judged
anti join twins using (receipt_id)
anti join twins as others using (transaction_id)
