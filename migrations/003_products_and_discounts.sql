-- Adds what is no product, the money taken off, tills, corrections and customers' attributes.

alter table items add column if not exists is_product boolean default true;
alter table catalog_items add column if not exists is_product boolean;
alter table transaction_items add column if not exists discount decimal(18, 6);
alter table unmerged_lines add column if not exists discount decimal(18, 6);

create table customer_attributes (customer varchar, attribute varchar, value varchar);
create table transaction_tills (transaction_id bigint, till varchar);
create table stated_values (load_id integer, transaction_id bigint, field varchar, value varchar);
create table stated_amounts (
    load_id integer, transaction_id bigint, label_id integer,
    amount decimal(18, 6), discount decimal(18, 6)
);

-- It counts changes to stored receipts, such as those below.
insert into id_counters select 'revision', least(count(*), 1) from loads;

-- From here on, stored values become what a load now makes of the same source.

-- A data frame writes a column of ids as 17850.0. Receipts and items are mended only in a load that
-- has no other kind, and an item only if its plain code is not stored too.
create temp table pointed_loads as
select load_id
from (
    select load_id, stored.receipt from load_transactions as held
    join (select transaction_id, receipt from transactions) as stored using (transaction_id)
    union all
    select load_id, receipt from replaced_transactions
)
group by load_id
having bool_and(suffix(receipt, '.0')) and bool_and(regexp_full_match(receipt, '\d+\.0'));

update transactions set receipt = receipt[:-3] where transaction_id in (
    select transaction_id from load_transactions where load_id in (from pointed_loads)
);
update replaced_transactions set receipt = receipt[:-3] where load_id in (from pointed_loads);
update skipped_rows set receipt = receipt[:-3]
where load_id in (from pointed_loads) and suffix(receipt, '.0');

create temp table pointed_keys as
select distinct coalesce(code_key, name_key) as match_key
from item_labels
join load_labels using (label_id)
where suffix(match_key, '.0') and match_key[:-3] not in (select coalesce(code_key, name_key) from item_labels)
    and load_id in (
        select load_id from load_labels join item_labels using (label_id)
        where (code is not null or load_id not in (
            select load_id from load_labels join item_labels using (label_id) where code is not null
        )) and coalesce(code_key, name_key) not in ('null', 'nan', 'na')
        group by load_id
        having bool_and(regexp_full_match(coalesce(code, name), '\d+\.0'))
    );

update item_labels set code = code[:-3], code_key = code_key[:-3] where code_key in (from pointed_keys);
update item_labels set name = name[:-3], name_key = name_key[:-3]
where code is null and name_key in (from pointed_keys);
update items
set code = code[:-3], name = if(name = code, name[:-3], name), match_key = match_key[:-3]
where match_key in (from pointed_keys);
update run_items
set code = code[:-3], name = if(name = code, name[:-3], name), match_key = match_key[:-3]
where match_key in (from pointed_keys);
update run_best_sellers set code = code[:-3], name = if(name = code, name[:-3], name)
where code in (from pointed_keys);
update catalog_items set match_key = match_key[:-3]
where match_key in (from pointed_keys) and match_key[:-3] not in (select match_key from catalog_items);
update catalog_categories set match_key = match_key[:-3]
where match_key in (from pointed_keys) and match_key[:-3] not in (select match_key from catalog_categories);

update transactions set store = store[:-3] where regexp_full_match(store, '\d+\.0');
update replaced_transactions set store = store[:-3] where regexp_full_match(store, '\d+\.0');
update skipped_rows set store = store[:-3] where regexp_full_match(store, '\d+\.0');
update runs set stores = regexp_replace(stores, '\b(\d+)\.0\b', '\1', 'g') where contains(stores, '.0');
update runs set segment = segment[:-3] where segment_by = 'store' and regexp_full_match(segment, '\d+\.0');

-- Zeros and words such as "guest" are no customer.
create temp table mended_customers as
select customer as written, case
    when regexp_full_match(
        lower(customer),
        '(0+|-1)(\.0)?|null|none|na[nt]?|#?n/a|\\n|--?|<na>|not available|guest|anon(ymous)?|unknown'
            || '|walk.?in|cash|no customer|non-member|gast|invitado|anonimo|anonyme|umum|散客'
    ) then null
    when regexp_full_match(customer, '\d+\.0') then customer[:-3]
    else customer
end as mended
from (select customer from transactions union select customer from replaced_transactions)
where mended is distinct from written;

update transactions as stored set customer = found.mended
from mended_customers as found where stored.customer = found.written;
update replaced_transactions as stored set customer = found.mended
from mended_customers as found where stored.customer = found.written;

drop table pointed_loads;
drop table pointed_keys;
drop table mended_customers;

-- The list in not_products.toml, as it stood for this format.
update items set is_product = false
where regexp_full_match(lower(name), '(\pS?[\d.,]+ ?(p|c|%)?)? ?('
    || '((dotcom|standard|express|free|flat rate|next day|local|extra|additional|international) )?(postage|carriage|shipping|delivery|freight)( (cost|charge|fee|rate|protection|insurance)s?)?'
    || '|(postage|shipping) (and|&) (packing|packaging|handling)|p ?& ?p|handling|packing charges?'
    || '|(gastos|costo) de env[ií]o|env[ií]o|portes|frete|taxa de (entrega|servi[cç]o)|frais de (port|livraison|service)|livraison'
    || '|versand(kosten)?|portokosten|(spese di )?spedizione|(verzend|bezorg)kosten|(koszt )?(wysyłk[ai]|dostaw[ay])'
    || '|kargo( ücreti)?|ongkir|ongkos kirim|доставка|运费|配送费|送料|배송비|배달비'
    || '|tips?|gratuity|propina|gorjeta|pourboire|trinkgeld|mancia|coperto|fooi|napiwek|чаевые'
    || '|(carrier|plastic|paper|carry.?out|checkout|takeaway|to.?go|single.use|shopping) bags?|bag( for life)?'
    || '|bolsa( de)? pl[aá]stic[ao]|sacola( pl[aá]stica)?|sac (plastique|de caisse)|(trage|papier|plastik)(tüte|tasche)|tüte'
    || '|sacchetto|draagtas|reklamówka|poşet|kantong plastik|пакет([ -]майка)?|购物袋|塑料袋|レジ袋|(비닐)?봉투'
    || '|(.* )?(fees?|surcharges?|levy)|(service|bank|card|bag|cover|minimum|corkage|late) charges?|(cruk )?commission'
    || '|(bottle|can|container) deposit|deposit|pfand|leergut|statiegeld|服务费|打包费|手数料'
    || '|(sales )?tax|vat|rounding|round (off|up)|donation'
    || '|none|null|n/a|#n/a|unknown|no item|custom (amount|item|sale)|open (item|food|drink)|misc(ellaneous)?( item| sale)?'
    || '|manual|(price )?adjust(ment)?|adjust bad debt|(order |staff |employee )?discount|coupon|refund|descuento|desconto|rabatt|remise'
    || ')[ (-]*(\pS?[\d.,]+ ?(p|c|%)?)?\)?');
