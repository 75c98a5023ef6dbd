"""Popular items that seldom meet."""

from basketsql.runs.record import RunRecord
from basketsql.runs.recounting import own_lines
from basketsql.storage.session import Session, WorkTable

SUBSTITUTE_ITEMS = 200


def substitutes(session: Session, run: RunRecord) -> WorkTable:
    popular = f"{run.item_ids} order by support_count desc, item_id limit {SUBSTITUTE_ITEMS}"
    lines = own_lines(session, run, popular)
    count = session.value(f"select count(*) from ({popular})")
    session.notify(f"Looked among the run's {count} most bought frequent items.")
    return session.make(
        "substitutes", "analysis/substitutes", run_id=run.run_id, item_ids=popular, lines=lines
    )
