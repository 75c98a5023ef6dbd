-- What --exclude can name, with the product that it stands for. At a level, that is categories too.
select item_id, code, name, match_key from items
union all
select product_id, code, name, match_key from vocabulary
