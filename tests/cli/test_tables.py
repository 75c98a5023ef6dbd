"""A table keeps to the terminal's width, and loses nothing."""

import os
from collections import Counter

import pytest

from basketsql.cli.layout import width_of
from basketsql.cli.tables import format_cell, print_table

COLUMNS = ["antecedent", "consequent", "support_count", "confidence", "adjusted_lift", "revenue"]
NAMES = ["Tea", "SET OF 3 REGENCY CAKE TINS + " * 4 + "(22720)", "x" * 300, "抹茶ラテ" * 20]
ROWS = [[name, NAMES[at - 1], 12_345, 0.25, 3.0, 1_234_567.5] for at, name in enumerate(NAMES)]


def printed(capsys, monkeypatch, width, rows=ROWS, is_terminal=True):
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    monkeypatch.setenv("COLUMNS", str(width))
    print_table(COLUMNS, rows)
    return capsys.readouterr().out


@pytest.mark.parametrize("width", [30, 45, 60, 80, 100, 140])
def test_a_table_fits_and_is_whole(capsys, monkeypatch, width):
    text = printed(capsys, monkeypatch, width)
    assert max(map(width_of, text.splitlines())) <= width
    assert text.count("1,234,567.50") == text.count("12,345") == len(ROWS)
    assert not Counter("".join(NAMES).replace(" ", "") * 2) - Counter(text)


def test_names_go_above_their_figures_when_there_is_no_room_beside(capsys, monkeypatch):
    rows = [["ROSES REGENCY TEACUP AND SAUCER", "REGENCY CAKESTAND 3 TIER", *ROWS[0][2:]]]
    *_, names, figures = printed(capsys, monkeypatch, 70, rows).splitlines()
    assert names == "ROSES REGENCY TEACUP AND SAUCER  ->  REGENCY CAKESTAND 3 TIER"
    assert figures.split() == ["12,345", "25.0%", "3.00", "1,234,567.50"]


def test_a_pipe_gets_a_line_a_row(capsys, monkeypatch):
    lines = printed(capsys, monkeypatch, 80, is_terminal=False).splitlines()
    assert all(line.startswith(name) for line, name in zip(lines[2:], NAMES, strict=True))


def test_a_terminal_is_measured(capsys, monkeypatch):
    monkeypatch.setattr("os.get_terminal_size", lambda _: os.terminal_size((90, 24)))
    assert 80 < max(map(width_of, printed(capsys, monkeypatch, "").splitlines())) <= 90


@pytest.mark.parametrize(
    ("column", "shown"),
    [("loyal_share", "50.0%"), ("sales_at_risk", "0.50"), ("rebuy_days", "0.5"), ("low", "50.0%")],
)
def test_a_number_is_shown_as_its_kind(column, shown):
    assert format_cell(column, 0.5) == shown
