"""Writes rules as a PMML 4.4 AssociationModel."""

from importlib.metadata import version
from pathlib import Path
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from duckdb import DuckDBPyRelation

from basketsql.exports.files import whole_file
from basketsql.runs.record import RunRecord
from basketsql.storage.session import Session
from basketsql.text import printable


def write_pmml(session: Session, run: RunRecord, rules: DuckDBPyRelation, path: Path) -> None:
    """`rules` is a listing of the run's rules."""
    rows = rules.select("antecedent_id, consequent_id, support, confidence, lift").fetchall()
    side_ids = sorted({side for row in rows for side in row[:2]})
    itemsets = session.execute(
        "select itemset_id, list_sort(list(item_id)) from itemset_items"
        f" where run_id = {run.run_id} and itemset_id in (select unnest(cast(? as integer[])))"
        " group by itemset_id order by itemset_id",
        [side_ids],
    )
    used = {item_id for _, item_ids in itemsets for item_id in item_ids}
    items = [
        row
        for row in session.execute(f"select item_id, code, name from {run.items} order by item_id")
        if row[0] in used
    ]
    with whole_file(path) as draft, draft.open("w", encoding="utf-8") as file:
        xml = XMLGenerator(file, encoding="utf-8", short_empty_elements=True)

        def start(tag: str, /, **attributes: object) -> None:
            texts = {name: printable(str(value)) for name, value in attributes.items()}
            xml.startElement(tag, AttributesImpl(texts))

        def end(tag: str) -> None:
            xml.endElement(tag)
            xml.characters("\n")

        def leaf(tag: str, /, **attributes: object) -> None:
            start(tag, **attributes)
            end(tag)

        xml.startDocument()
        start("PMML", version="4.4", xmlns="http://www.dmg.org/PMML-4_4")
        start("Header", description=f"Run {run.run_id}: {run.scope}")
        leaf("Application", name="basketsql", version=version("basketsql"))
        end("Header")
        start("DataDictionary", numberOfFields=2)
        for field in ("transaction", "item"):
            leaf("DataField", name=field, optype="categorical", dataType="string")
        end("DataDictionary")
        start(
            "AssociationModel",
            functionName="associationRules",
            numberOfTransactions=run.transaction_count,
            minimumSupport=run.min_count / run.transaction_count,
            minimumConfidence=run.min_confidence,
            numberOfItems=len(items),
            numberOfItemsets=len(itemsets),
            numberOfRules=len(rows),
        )
        start("MiningSchema")
        leaf("MiningField", name="transaction", usageType="group")
        leaf("MiningField", name="item", usageType="active")
        end("MiningSchema")
        for item_id, code, name in items:
            leaf("Item", id=item_id, value=code, mappedValue=name)
        for itemset_id, item_ids in itemsets:
            start("Itemset", id=itemset_id, numberOfItems=len(item_ids))
            for item_id in item_ids:
                leaf("ItemRef", itemRef=item_id)
            end("Itemset")
        for antecedent, consequent, support, confidence, lift in rows:
            leaf(
                "AssociationRule",
                antecedent=antecedent,
                consequent=consequent,
                support=support,
                confidence=confidence,
                lift=lift,
            )
        end("AssociationModel")
        end("PMML")
