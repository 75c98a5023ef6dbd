"""Recommends for every basket of a file, which is read as a load would read it but not stored."""

from typing import Any

from basketsql.analysis.recommend import Recommender
from basketsql.loading.options import LoadOptions
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.storage.templates import render
from basketsql.workflows.private_load import private_load


def recommend_for_file(
    session: Session, run: RunRecord, baskets: Any, options: LoadOptions, count: int
) -> str:
    with private_load(session, baskets, options) as catalog:
        lines = render("workflows/file_baskets", catalog=catalog)
        return Recommender(session, run).for_baskets(lines, count)
