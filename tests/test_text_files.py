import codecs
import io
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.text_files import NotPlainText, decode_text

ENCODINGS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", b""),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", b""),
    ("utf-16-be", codecs.BOM_UTF16_BE),
    ("utf-32-le", codecs.BOM_UTF32_LE),
    ("utf-32-be", codecs.BOM_UTF32_BE),
]
FLEET = "A1 across; J1 across; C1 down; C10 down; J8 across\n"


def grid(unknown, miss, hit, wreck, between=""):
    rows = [[unknown] * 10] * 8 + [[miss, hit, *[unknown] * 8], [wreck, wreck, *[unknown] * 8]]
    return "rules: classic\n" + "".join(between.join(row) + "\n" for row in rows)


WESTERN = {
    "empty": "",
    "one setting": "LOG_LEVEL=INFO",
    "token": "DISCORD_TOKEN=MTIzNDU2Nzg5MDEyMzQ1Njc4.Gh_-xY.abcDEF123-_\n",
    "token in curly quotes": "DISCORD_TOKEN=“made.up-token_1”\n",
    "example": (Path(__file__).parents[1] / ".env.example").read_text(encoding="utf-8"),
    "José": "DATABASE_URL=C:\\Users\\José\\battleship.db\n",
    "Jürgen": "DATABASE_URL=/home/jürgen/größe.db\n",
    "shots": "# Zoë’s game\nrules: sea-battle-8\nD4 miss\nA1 hit\n",
    "dashes": "rules: sea-battle\nsunk: A1–A3\nmiss:\u00a0B7\n",
    "false declaration": "# coding: cp1252\n# café\nrules: classic\n",
    "grid": grid(".", "o", "X", "#", " "),
    "grid with tabs": grid("-", "~", "h", "s", "\t"),
    "long, with a late accent": FLEET * 500 + "# é\n",
}
WIDER = {
    "Łukasz": "DATABASE_URL=C:\\Users\\Łukasz\\battleship.db\n",
    "Иван": "DATABASE_URL=C:\\Users\\Иван\\battleship.db\n",
    "海戦": "DATABASE_URL=/srv/海戦.db\n",
    "full width": "rules: classic\nＤ４ miss\n",
    "emoji": grid("⬜", "🌊", "💥", "💀"),
    "other emoji": grid("🟦", "⚪", "🔴", "☠️", " "),
}
TEXTS = WESTERN | WIDER


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_text_is_read_however_it_was_saved(name, line_end):
    saved = TEXTS[name].replace("\n", line_end)
    for encoding, mark in ENCODINGS + [("cp1252", b"")] * (name in WESTERN):
        assert decode_text(mark + saved.encode(encoding)) == TEXTS[name], (encoding, mark)


def test_a_lone_carriage_return_ends_a_line():
    assert decode_text(b"rules: classic\rD4 miss\r") == "rules: classic\nD4 miss\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (grid(".", "o", "X", "#", ",").replace("\n", "\r\n"), "ascii"),
        ("# für Jürgen\n" + TEXTS["grid"], "cp1252"),
        (TEXTS["grid"].replace("\n", "\r"), "utf-16-le"),
    ],
    ids=["commas", "accented comment", "old line endings"],
)
def test_a_sparse_grid_with_no_byte_order_mark(text, encoding):
    assert decode_text(text.encode(encoding)).splitlines() == text.splitlines()


# Each of these has a byte that Windows-1252 lacks.
@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("für Jürgen", "cp850"), ("Ťuk", "cp1250"), ("Ѓорѓи", "cp1251"), ("海戦、メモ", "shift_jis")],
)
@pytest.mark.parametrize("name", ["token", "example"])
def test_a_comment_in_another_code_page_leaves_the_rest_readable(comment, encoding, name):
    read = decode_text(f"# {comment}\n{TEXTS[name]}".encode(encoding))
    assert read.partition("\n")[2] == TEXTS[name]


@given(st.binary())
@example(b"\x81")
@example(codecs.BOM_UTF16_LE + b"\x00\xd8\x81")
def test_any_bytes_are_text_or_are_refused(data):
    with suppress(NotPlainText):
        assert "\r" not in decode_text(data)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "PDF"])
def test_a_picture_or_a_document_is_not_plain_text(kind):
    saved = io.BytesIO()
    Image.radial_gradient("L").save(saved, kind)
    for padding in (b"", b"\n"):  # Only an even length can pass for UTF-16.
        with pytest.raises(NotPlainText):
            decode_text(saved.getvalue() + padding)


def test_settings_saved_as_rich_text_are_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env.txt").write_bytes(rb"{\rtf1 LOG_LEVEL=INFO}")
    assert CliRunner().invoke(app, ["db", "upgrade"]).exit_code == 0
    Path(".env.txt").rename(".env")
    refused = CliRunner().invoke(app, ["db", "upgrade"])
    assert refused.exit_code == 1
    assert ".env is not plain text" in refused.stderr
