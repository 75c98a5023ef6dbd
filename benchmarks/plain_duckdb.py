"""What DuckDB takes for a receipt,item CSV with nothing around it, as a yardstick.

`copy` stores the file as it is. `normalize` makes three tables, with a quantity for each purchase,
and checks nothing.

Usage: plain_duckdb.py copy|normalize FILE DATABASE
"""

import sys

import duckdb

JOBS = {
    "copy": "create table lines as from source",
    "normalize": """
        create temp table lines as from source;
        create table items as
        select cast(row_number() over () as integer) as item_id, item
        from (select distinct item from lines);
        create table transactions as
        select row_number() over () as transaction_id, receipt
        from (select distinct receipt from lines);
        create table transaction_items as
        select transaction_id, item_id, count(*) as quantity
        from lines join items using (item) join transactions using (receipt)
        group by all
    """,
}


def main(job: str, source: str, database: str) -> None:
    with duckdb.connect(database, config={"preserve_insertion_order": False}) as file:
        file.read_csv(source, header=True, all_varchar=True).create_view("source")
        file.execute(JOBS[job])


if __name__ == "__main__":
    main(*sys.argv[1:])
