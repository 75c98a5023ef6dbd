select items.item_id, items.code, items.name, categories.level, categories.category
from items
join catalog_categories as categories on categories.match_key = items.match_key
