-- Adds what is no product, the money taken off, and customers' attributes.

alter table items add column if not exists is_product boolean default true;
alter table transaction_items add column if not exists discount decimal(18, 6);

create table customer_attributes (customer varchar, attribute varchar, value varchar);

insert into id_counters values ('revision', 0);
