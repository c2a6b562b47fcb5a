"""What ordinary notebooks look like as pages."""

import base64
import io
import re
import sys
from pathlib import Path

from bs4 import BeautifulSoup
from matplotlib.image import imsave
from nbformat.v4 import new_code_cell, new_markdown_cell

import rpsanalysis
from rpsanalysis.cli import main

from ..processes import posix


def png():
    imsave(file := io.BytesIO(), [[0, 1]])
    return file.getvalue()


def report(*options, name="11_quick", status=0):
    assert main(["report", *options]) == status
    return BeautifulSoup(Path(f"reports/input/{name}.html").read_bytes(), "html.parser")


def test_every_kind_of_output_shows_with_no_script_and_no_network(quick, shelf):
    (shelf / "my photo.png").write_bytes(png())
    (shelf / "secret.txt").write_text("Not a picture, so not embedded")
    encoded = base64.b64encode(png()).decode()
    quick(
        new_markdown_cell(
            "![beside](my%20photo.png) ![](secret.txt) ![pasted](attachment:a%20b.png)\n"
            '![far](https://example.org/a.png) <img src="../notebooks/my photo.png" alt="up">\n\n'
            "$x^2$ and $\\frac$ and\n\n$$\\frac{1}{3}$$\n\n[there](11_quick.ipynb#Title)",
            attachments={"a b.png": {"image/png": encoded}},
        ),
        "from IPython.display import *",
        "print('first' + 'draft'); clear_output(); print('\\x1b[31m<b>kept')",
        "handle = display('stale' + 'value', display_id=True)",
        "handle.update('fresh' + 'value')",
        'SVG(\'<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>\')',
        "Latex('$y_1$')",
        f"display({{'image/png': {encoded!r}}}, raw=True)",
        "display(Javascript('alert(1)'), HTML('<script>alert(1)</script><em>plain</em>'))",
        "import pandas as pd; pd.DataFrame({'a_b': [1]}).style.highlight_max()",
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
    )
    page = report()
    for word in ("<b>kept", "freshvalue", "plain", "ZeroDivisionError", "Picture: far"):
        assert word in page.text
    for word in ("firstdraft", "stalevalue", "SVG object", "Latex object", "\x1b"):
        assert word not in page.text
    kinds = [image["src"].partition(";")[0] for image in page.select("img")]
    assert kinds == [*["data:image/png"] * 3, "data:image/svg+xml", "data:image/png"]
    assert [math.get("display") for math in page.select("math")] == ["inline", "block", "inline"]
    assert not page.select("script")
    assert page.select_one(".table table th wbr")
    assert page.select_one("a[href='11_quick.html#Title']")
    assert page.select_one("h1#Title")
    assert "default-src 'none'" in page.select_one("meta[http-equiv]")["content"]


def test_an_output_that_a_page_cannot_show_points_to_the_notebook(quick):
    quick(
        "from IPython.display import *\nimport ipywidgets, matplotlib.pyplot as plt",
        "from matplotlib.animation import FuncAnimation\n"
        "film = FuncAnimation(plt.figure(figsize=(1, 1)), lambda frame: [], 2)\n"
        "plt.close(); HTML(film.to_jshtml())",
        "box = ipywidgets.Output(); display(box)\nwith box: print('inside')",
        "JSON({'a': 1})",
        "Javascript('1')",
        "IFrame('about:blank', 1, 1)",
        "display({'application/vnd.plotly.v1+json': {}}, raw=True)",
        "display({'application/pdf': '', 'text/plain': 'My <chart>'}, raw=True)",
        "HTML('<details><input type=checkbox>Still works</details>')",
    )
    page = report()
    notice = "To see this, open 11_quick.ipynb in Jupyter and run it."
    shown = [" ".join(output.text.split()) for output in page.select(".output_area")]
    assert shown == [*[notice] * 6, f"My <chart>{notice}", "Still works"]
    assert len(page.select("button, input, iframe, img")) == 1
    assert "To see this" not in Path("reports/input/11_quick.ipynb").read_text("utf-8")


def test_a_missing_attachment_is_one_line(quick, capsys):
    quick(new_markdown_cell("![](attachment:lost.png)"))
    assert main(["report"]) == 1
    assert "11_quick.ipynb: missing attachment: lost.png" in capsys.readouterr().err


def test_cells_to_edit_and_the_method_are_open(quick):
    quick("1", *(new_code_cell("2", metadata={"tags": [tag]}) for tag in ("editable", "method")))
    opened = [cell.has_attr("open") for cell in report().select("details")]
    assert opened == [True, False, True, True]


def test_a_charts_caption_is_text_and_its_title_describes_the_picture(quick):
    quick("import rpsanalysis as rps; ax = rps.plots.verdicts()")
    page = report()
    assert page.select_one(".picture input + .zoom + .frame img")["alt"].endswith("with itself")
    assert page.select_one(".caption").text.strip().startswith("The outcome for player 1")


def test_the_index_gives_both_verdicts_then_three_suspects_and_folds_the_rest(capsys):
    page = report("--part1", "12", "--part2", "12", name="index", status=1)
    assert [tag.text[:7] for tag in page.select("h2")[:3]] == ["✗ Wrong", "✓ Right", "What ma"]
    assert len(page.select(".suspects > ol > li")) == 3
    capsys.readouterr()
    main(["check", "--part", "1", "--answer", "12"])
    printed = " ".join(capsys.readouterr().out.split())
    assert len(page.select(".suspects li")) == printed.count("Test:") > 3
    assert page.select_one(".suspects p").text in printed
    assert "exactly 12. " in printed


def test_labels_stay_with_their_tables_and_a_progress_line_shows_its_end(quick):
    quick(
        "import pandas as pd\n"
        "for part in (1, 2):\n"
        "    print('Part', flush=True, end=' '); print(part)\n"
        "    display(pd.DataFrame({'score': [part * 111]}))\n"
        "for done in (5, 50, 100): print(f'\\r{done}%', end='', flush=True)"
    )
    shown = [" ".join(output.text.split()) for output in report().select(".output_area")]
    assert shown == ["Part 1", "score 0 111", "Part 2", "score 0 222", "100%"]


def test_an_expected_error_shows_its_message_and_no_local_path(quick, tmp_path):
    errors = [
        "from pandas import absent",
        "open(GUIDE + '.old')",
        "rps.read_guide(Path.cwd() / 'a')",
    ]
    cells = [new_code_cell(code, metadata={"tags": ["raises-exception"]}) for code in errors]
    quick("import rpsanalysis as rps; from pathlib import Path; print(Path(GUIDE))", *cells)
    page = report().text
    assert "ImportError: cannot import name 'absent'" in page
    assert "'guide/input.txt.old'" in page
    saved = Path("reports/input/11_quick.ipynb").read_text("utf-8")
    for folder in (tmp_path, sys.prefix, Path(rpsanalysis.__file__).parents[1]):
        assert Path(folder).as_posix() not in re.sub(r"\\+", "/", page + saved)


def test_with_no_suspect_the_index_explains_its_command():
    advice = report("--part1", "987654", name="index", status=1).select_one(".suspects")
    assert "in place of {}" in advice.text
    assert advice.a["href"].startswith("04_wrong_answers.html#")


def test_each_line_of_code_has_its_indentation_as_a_margin(quick):
    code = 'def f():\n    """One\n\n    <b>two"""\n    if True:\n        pass\n'
    quick(code)
    shown = report().select(".highlight pre")[-1]
    assert shown.text == code
    assert [line["style"][-3] for line in shown.select(".line")] == list("040448")


@posix
def test_no_local_path_shows_when_the_folders_are_behind_a_link(quick, tmp_path, monkeypatch):
    (tmp_path / "private").mkdir()
    (link := tmp_path / "link").symlink_to("private")
    monkeypatch.setattr("tempfile.tempdir", str(link))
    quick("import os; print('Read', GUIDE, os.path.realpath(GUIDE))")
    assert main(["report", "-o", str(link / "out")]) == 0
    assert "Read guide/input.txt guide/input.txt" in (link / "out/11_quick.html").read_text("utf-8")


def test_aligned_equations_are_rows_with_no_ampersands(quick):
    rows = r"a &= b \\ c &= d"
    forms = [
        rf"$$\begin{{aligned}}{rows}\end{{aligned}}$$",
        rf"\begin{{aligned}}{rows}\end{{aligned}}",
    ]
    quick(*map(new_markdown_cell, forms))
    maths = report().select("math")
    assert [[row.text for row in math.select("mtr")] for math in maths] == [["a=b", "c=d"]] * 2
