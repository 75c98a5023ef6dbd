"""Recommends for every basket of a file, which is read as a load would read it but not stored."""

from basketsql.analysis.recommend.listing import recommendations
from basketsql.analysis.recommend.request import Request
from basketsql.loading.options import AnySource, LoadOptions
from basketsql.runs.record import RunRecord
from basketsql.storage.listing import Listing
from basketsql.storage.session import Session
from basketsql.workflows.private_load import private_load


def recommend_for_file(
    session: Session, run: RunRecord, request: Request, baskets: AnySource, options: LoadOptions
) -> Listing:
    with private_load(session, baskets, options) as catalog:
        return recommendations(session, run, request, catalog)
