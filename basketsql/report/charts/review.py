"""Charts of one category: where its buyers switch, and what they buy beside it."""

from basketsql.report.charts.bars import Bar, named_bars
from basketsql.report.charts.theme import BLUE, PALE_BLUE, Figure, hover
from basketsql.report.records import Record
from basketsql.report.wording import percent, times
from basketsql.text import counted

BARS = 10


def switching(switches: list[Record], width: int) -> Figure:
    bars = []
    for switch in switches[:BARS]:
        names = [switch["from_item"], f"→ {switch['to_item']}"]
        customers = counted(switch["customers"], "customer")
        bars.append(
            Bar(
                names,
                switch["share"],
                f"{percent(switch['share'])}, {customers}",
                hover(names, customers, f"{times(switch['index'])} as often as chance"),
            )
        )
    return named_bars(bars, width, BLUE)


def partners(categories: list[Record], width: int) -> Figure:
    bars = [
        Bar(
            [partner["category"]],
            partner["attach_rate"],
            f"{percent(partner['attach_rate'])}, {times(partner['adjusted_lift'])} chance",
            hover([partner["category"]], f"Together on {counted(partner['together'], 'receipt')}"),
            usual=partner["attach_rate"] / partner["adjusted_lift"],
        )
        for partner in categories[:BARS]
    ]
    return named_bars(bars, width, PALE_BLUE)
