"""Filtering, sorting, hiding and saving a run's results."""

import re
from xml.etree import ElementTree

import duckdb
import pytest
from support import rows, value, write


def sides(rule):
    return set(rule["antecedent"].split(" + ")), set(rule["consequent"].split(" + "))


@pytest.mark.slow
def test_default_rules_are_each_itemsets_best_and_the_rest_are_counted(shop, cli):
    everything = cli.json("rules", "--all")
    best = {}
    for rule in everything:
        if not rule["is_redundant"]:
            best[rule["itemset_id"]] = max(best.get(rule["itemset_id"], 0), rule["confidence"])
    shown = cli.json("rules")
    assert len(everything) == value(shop, "select count(*) from rules")
    assert sorted((rule["itemset_id"], rule["confidence"]) for rule in shown) == sorted(
        best.items()
    )
    assert [rule["score"] for rule in shown] == sorted(
        (rule["score"] for rule in shown), reverse=True
    )
    table = cli("rules")
    assert f"hid {len(everything) - len(shown):,} more" in table.err
    assert "first 20 rows" in table.err
    assert table.out.endswith("123 (63%) also have Tomato passata, against 7.5% of all receipts.\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "keeps"),
    [
        (["--if", "SPAGHETTI"], lambda rule: "Spaghetti" in sides(rule)[0]),
        (["--then", "p130"], lambda rule: "Spaghetti" in sides(rule)[1]),
        (
            ["--with", "bananas", "--with", " whole  milk"],
            lambda rule: {"Bananas", "Whole milk"} <= set.union(*sides(rule)),
        ),
        (
            ["--min-confidence", "50%"],
            lambda rule: 2 * rule["support_count"] >= rule["antecedent_count"],
        ),
        (["--min-support", "0.01"], lambda rule: rule["support_count"] >= 31),
        (["--min-lift", "2.5"], lambda rule: rule["lift"] >= 2.5),
        (["--min-size", 3, "--max-size", 3], lambda rule: rule["size"] == 3),
        (["--min-improvement", 0.1], lambda rule: (rule["improvement"] or 0) >= 0.1),
        (["--significant"], lambda rule: rule["is_significant"]),
    ],
)
def test_rule_filters(shop, cli, options, keeps):
    expected = {rule["rule_id"] for rule in shop.sql("from latest_rules").to_dicts() if keeps(rule)}
    assert 0 < len(expected) < value(shop, "select count(*) from rules")
    assert {rule["rule_id"] for rule in cli.json("rules", "--all", *options)} == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("column", "largest_first"),
    [("lift", True), ("p_value", False), ("margin", True), ("missed_receipts", True)],
)
def test_a_limit_keeps_the_best_of_all(shop, cli, column, largest_first):
    values = sorted((rule[column] for rule in cli.json("rules", "--all")), reverse=largest_first)
    assert [
        rule[column] for rule in cli.json("rules", "--all", "--sort", column, "--limit", 7)
    ] == values[:7]


@pytest.mark.slow
def test_across_keeps_rules_whose_sides_share_no_category(shop, cli):
    department = dict(
        rows(shop, "select name, category from item_categories where level = 'department'")
    )
    expected = {
        rule["rule_id"]
        for rule in cli.json("rules", "--all")
        if not set.intersection(*({department[item] for item in side} for side in sides(rule)))
    }
    assert (
        {rule["rule_id"] for rule in cli.json("rules", "--all", "--across", "Department")}
        == expected
        != set()
    )


@pytest.mark.slow
def test_itemset_and_pair_filters(shop, cli):
    [first, *_] = cli.json("itemsets", "--with", "spaghetti", "--min-size", 3)
    assert first["items"] == "Parmesan + Spaghetti + Tomato passata"
    assert [
        pair["item_a"] for pair in cli.json("pairs", "--with", "spaghetti", "--min-lift", 3)
    ] == ["Spaghetti", "Parmesan"]
    assert len(cli.json("pairs")) == value(shop, "select count(*) from itemsets where size = 2")


@pytest.mark.slow
def test_mistakes_get_help(shop, cli):
    assert "Did you mean 'Spaghetti'" in cli.refusal("rules", "--if", "spagetti")
    assert "Did you mean 'lift'" in cli.refusal("rules", "--sort", "lfit", status=2)
    assert "Did you mean 'shop'" in cli.refusal("rules", "--run", "shp")
    assert "category, department" in cli.refusal("rules", "--across", "aisle")
    assert "not frequent in this run" in cli("rules", "--with", "saffron").err
    assert "mine again" in cli("rules", "--min-support", 2).err


@pytest.mark.slow
def test_save_keeps_every_row_and_sql_that_makes_them_again(shop, cli):
    cli("rules", "--min-lift", 2, "--save", "strong")
    expected = shop.run().rules(min_lift=2).select("rule_id").fetchall()
    assert len(expected) > 20
    assert rows(shop, "select rule_id from saved.strong") == expected
    script = value(shop, "select query from saved_queries where name = 'strong'")
    with duckdb.connect(shop.path, read_only=True) as file:
        assert len(file.execute(script).fetchall()) == len(expected)


@pytest.mark.slow
def test_rule_keys_are_stable_across_runs(shop):
    shop.mine(min_support=5, store="Riverside", exclude="bananas")
    keys = rows(shop, "select distinct antecedent, consequent, rule_key from rule_details")
    assert len(keys) == len({key[:2] for key in keys}) == len({key[2] for key in keys})
    assert len(keys) < value(shop, "select count(*) from rules")


@pytest.mark.slow
def test_pmml_holds_the_listed_rules(cli):
    write(
        "odd.csv",
        'receipt,item\n1,"<b>&""tea"\n1,jam\x07\n1,egg\n2,"<b>&""tea"\n2,jam\x07\n3,egg\n',
    )
    cli("mine", "odd.csv", "--min-support", 1, "--max-consequent", 2)
    cli("rules", "--all", "--output", "rules.pmml")
    model = ElementTree.parse("rules.pmml").find("{http://www.dmg.org/PMML-4_4}AssociationModel")
    names = {item.get("id"): item.get("value") for item in model.findall("{*}Item")}
    labels = {
        s.get("id"): " + ".join(sorted(names[ref.get("itemRef")] for ref in s))
        for s in model.findall("{*}Itemset")
    }
    written = [
        (labels[r.get("antecedent")], labels[r.get("consequent")], float(r.get("lift")))
        for r in model.findall("{*}AssociationRule")
    ]
    listed = [
        (
            *(re.sub("\x07", r"\\x07", rule[side]) for side in ("antecedent", "consequent")),
            rule["lift"],
        )
        for rule in cli.json("rules", "--all")
    ]
    assert written == listed
    assert model.get("numberOfRules") == "12"
