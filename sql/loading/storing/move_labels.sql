{% import "macros/loading.sql" as loading %}
-- Makes spellings count as other items.
update item_labels set item_id = moved_labels.item_id
from {{ moved }} as moved_labels
where item_labels.label_id = moved_labels.label_id;

-- Those that were set aside as empty get another chance. Overlapping exports may each have left one.
create or replace temp table revived as
select *, min(transaction_id) over (partition by receipt, lower(store), cast(occurred_at as date)) as first_id
from replaced_transactions as empty
anti join transactions as stored on {{ loading.same_receipt("empty", "stored") }}
where replaced_by_load_id is null
    and transaction_id in (select transaction_id from unmerged_lines semi join {{ moved }} using (label_id));

insert into transactions by name
select distinct * exclude (load_id, replaced_by_load_id, first_id) from revived
where transaction_id = first_id;

insert into load_transactions select distinct load_id, first_id from revived;

delete from replaced_transactions where transaction_id in (select transaction_id from revived);
delete from unmerged_lines
where transaction_id in (select transaction_id from revived where transaction_id <> first_id);
