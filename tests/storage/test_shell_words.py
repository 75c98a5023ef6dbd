"""A suggested command's words reach us unchanged. tests/windows tries them in cmd.exe itself."""

import subprocess
import sys

import pytest
from support import posix_only

from basketsql.text import shell_word


@posix_only
def test_a_posix_shell_passes_each_word_on():
    words = ["Dry gin", "*milk", "it's", '12" $HOME `id`', "~", ""]
    line = "printf '%s\\n' " + " ".join(map(shell_word, words))
    assert subprocess.check_output(line, shell=True, text=True).splitlines() == words


@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        (r"C:\shop\a.duckdb", r"C:\shop\a.duckdb", r"C:\shop\a.duckdb"),
        ("0.5%", "0.5%", "0.5%"),
        ("Baker's dozen", '"Baker\'s dozen"', '"Baker\'s dozen"'),
        ("Ann's $5 card", '"Ann\'s $5 card"', "'Ann''s $5 card'"),
        ("a%PATH%b", '"a"^%"PATH"^%"b"', "'a%PATH%b'"),
    ],
)
def test_windows_gets_the_quotes_of_its_shell(monkeypatch, word, in_cmd, in_powershell):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("PROMPT", "$P$G")
    assert shell_word(word) == in_cmd
    monkeypatch.delenv("PROMPT")
    assert shell_word(word) == in_powershell
