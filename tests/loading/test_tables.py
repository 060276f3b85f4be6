import pytest

from agent_warehouse.errors import UserError
from agent_warehouse.formats.csv_tables import read_list, read_table


def saved(tmp_path, content):
    path = tmp_path / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        'session_id,text\ns1,"a, é"\n',
        "\ufeffsep=;\r\nOur labels;;\r\n;;\r\nSession ID;TEXT;\r\n s1 ;a, é;\r\n;;\r\n",
        "session_id;text\r\ns1;a, é\r\n".encode("cp1252"),
        "sessionId\ttext\rs1\ta, é\r".encode("utf-16"),
        '"text", "session_id"\n"a, é", s1\n"text", "session_id"\n',
    ],
)
def test_table_reads_the_same_however_it_was_saved(tmp_path, content):
    rows = read_table(saved(tmp_path, content), ["session_id", "text"])
    assert [row.cells for row in rows] == [{"session_id": "s1", "text": "a, é"}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,text\n", "no header row that names label and text"),
        ("label,text,Label\n", "more than one column named label"),
        ("label,text\n\na,b, c\n", "line 3: the row has 3 cells"),
        ('label,text\na,"b\nc,d\n', "line 2: a quotation mark"),
        (b"PK\x03\x04\x81", "is a workbook"),
    ],
)
def test_unclear_table_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(UserError, match=rf"table\.csv.*{cause}"):
        read_table(saved(tmp_path, content), ["label", "text"])


@pytest.mark.parametrize("content", ["a\n\nb", "Session ID\na\nb\n", "n;session_id\n1;a\n2;b\n"])
def test_list_needs_no_header(tmp_path, content):
    assert read_list(saved(tmp_path, content), "session_id") == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [("auth0|1\nauth0|2\n", ["auth0|1", "auth0|2"]), ("n|session_id\n1|a\n", ["a"])],
)
def test_a_bar_separates_cells_only_below_a_header(tmp_path, text, ids):
    (tmp_path / "ids.txt").write_text(text)
    assert read_list(tmp_path / "ids.txt", "session_id") == ids
