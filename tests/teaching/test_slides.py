"""What a lecturer types into a notebook, and what becomes of it in the exported file."""

from base64 import b64encode

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from fifteen import OptionError
from fifteen.cli import main
from fifteen.teaching import export_slides
from fifteen.teaching.slides import LECTURE

PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def export(tmp_path):
    def sections(*cells, run=False):
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "deck.ipynb")
        count = export_slides(tmp_path / "deck.html", tmp_path / "deck.ipynb", run=run)
        page = BeautifulSoup((tmp_path / "deck.html").read_text(encoding="utf-8"), "html.parser")
        found = page.select(".slides > section")
        assert len(found) == count
        return found

    return sections


def words(sections, part):
    texts = [" ".join(found.get_text(" ") for found in each.select(part)) for each in sections]
    return [" ".join(text.split()) for text in texts]


def typed(kind, text):
    return new_markdown_cell(text, metadata={"slideshow": {"slide_type": kind}})


def ran(*outputs):
    return new_code_cell("code", execution_count=1, outputs=list(outputs))


def test_a_heading_or_a_rule_begins_a_slide_wherever_it_stands(export):
    slides = export(
        "# One\n### a subtitle\ntext\n\n## Two\n```\n# a comment\nNotes: code\n```",
        "more",
        "### Three",
        "---\nno heading",
        "Five\n====",
        "<div>never closed",
        "<center>\n\n## Six\n\n</center>",
    )
    assert words(slides, ".ft-slide") == [
        "One a subtitle text",
        "Two # a comment Notes: code more",
        "Three",
        "no heading",
        "Five never closed",
        "Six",
    ]


@pytest.mark.parametrize(
    "notes",
    [
        "\n\nNotes: hush",
        "\nNotes: hush",
        "\nnotes:\n- hush",
        "\n**Notes:** hush",
        "\n*Speaker notes*: one\n\nhush",
        "\n\n### Notes:\nhush",
        "\n\n> Notes: hush",
        "\n- Notes: hush",
        "\n\n  Notes: one\n\nhush",
        "<br>Notes: hush",
        "\n<div>\nNotes: hush\n</div>",
        "\n\nSpeaker’s notes: hush",
        "\nPresenter note: hush",
    ],
)
@pytest.mark.parametrize("text", ["seen", "- seen", "Note: seen"])
def test_notes_are_private_however_they_are_typed(export, text, notes):
    (slide,) = export(f"# Title\n{text}{notes}", "also seen")
    assert words([slide], ".ft-slide") == [f"Title {text.lstrip('- ')} also seen"]
    assert "hush" in slide.aside.get_text()


def test_slide_types_count_where_the_text_does_not_decide(export):
    slides = export(
        typed("slide", "plain"),
        typed("notes", "hush"),
        typed("-", "## goes on"),
        typed("skip", "# never"),
        typed("subslide", "next"),
        typed("notes", "## A copied cell"),
    )
    assert words(slides, ".ft-slide") == ["plain goes on", "next", "A copied cell"]
    assert words(slides, "aside") == ["hush", "", ""]


def test_pictures_and_formulas_are_inside_the_file(export, tmp_path):
    (tmp_path / "my picture.svg").write_bytes(PICTURE)
    pasted = new_markdown_cell("![pasted](attachment:image.png)")
    pasted.attachments = {"image.png": {"image/png": "AAAA"}}
    (slide,) = export(
        '# $f = g_1 + h_1$\n![a](my%20picture.svg) <img src="my picture.svg" width="9">',
        pasted,
        "$$\\frac{a}{b} < c$$\n\n\\begin{pmatrix}1 & 2\\\\3 & 4\\end{pmatrix}\n\n`$5 and $6`",
        ran(
            new_output("display_data", {"image/svg+xml": PICTURE.decode()}),
            new_output("display_data", {"text/latex": "$\\sqrt{2}$"}),
            new_output("stream", name="stdout", text="<b>\x1b[1mplain"),
        ),
    )
    address = f"data:image/svg+xml;base64,{b64encode(PICTURE).decode()}"
    sources = [picture["src"] for picture in slide.select("img")]
    assert sources == [address, address, "data:image/png;base64,AAAA", address]
    assert [len(slide.select(f"math {tag}")) for tag in ("msub", "mfrac", "mtd", "msqrt")] == [
        2,
        1,
        4,
        1,
    ]
    assert (slide.code.get_text(), slide.pre.get_text()) == ("$5 and $6", "<b>plain")


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        ("![](lost.png)", "the picture lost.png is missing"),
        ("![](attachment:lost.png)", "the picture attachment:lost.png is missing"),
        ("$x^$", "the formula x. cannot be read"),
        ("$\\frac{a}{b$", "the formula .* cannot be read"),
        (ran(new_output("error", ename="KeyError", evalue="7")), "a cell failed with KeyError: 7"),
    ],
)
def test_what_would_be_broken_stops_the_export_and_names_its_slide(export, tmp_path, cell, fault):
    (tmp_path / "deck.html").write_text("yesterday's", encoding="utf-8")
    with pytest.raises(OptionError, match=rf"slide 2 \(Two\): {fault}"):
        export("# One", "## Two", cell, "## Three")
    assert (tmp_path / "deck.html").read_text(encoding="utf-8") == "yesterday's"


def test_what_may_disappoint_is_said(export, capsys):
    export("# One", new_code_cell("1"), "## Two\n![](https://example.invalid/a.png) $\\nosuch$")
    said = capsys.readouterr().err
    assert "Slide 1: a cell has not been run" in said and "Slide 2: \\nosuch is not known" in said
    assert "Slide 2: https://example.invalid/a.png needs the network" in said


@pytest.mark.parametrize(
    ("cell", "warning"),
    [
        (typed("notes", "## Reminder"), "the room sees what may be notes"),
        ("**Notes**\n\nthe answer", "the room sees what may be notes"),
        ("He offered $1000, and it cost $5.", "For a price"),
        (nbformat.v4.new_raw_cell("text"), "a raw cell is left out"),
    ],
)
def test_what_is_not_shown_as_it_may_be_meant_is_said(export, capsys, cell, warning):
    export("# One $1 + 1$", cell)
    (said,) = capsys.readouterr().err.splitlines()
    assert warning in said


def test_code_and_aligned_formulas_keep_their_lines(export, capsys):
    code = "def f():\n    x = 1\n    notes: list = []\n"
    (slide,) = export(f"```\n{code}```", r"$$\begin{aligned} f &= g \\ &< \{C \end{aligned}$$")
    assert slide.pre.get_text() == code
    assert len(slide.select("mtr")) == 2 and capsys.readouterr().err == ""


def test_a_fragment_waits_for_its_key(export):
    (slide,) = export("# Question", typed("fragment", "the answer\n\nNotes: hush"))
    assert words([slide], ".fragment") == ["the answer"]


def test_a_second_view_gets_a_slide_and_other_widgets_a_warning(export, capsys):
    views = new_code_cell("from fifteen import widgets\ndisplay(widgets.play(), widgets.stepper())")
    other = new_code_cell("import ipywidgets\nipywidgets.interact(lambda x: print(x), x=1);")
    slides = export("## Both", views, "## Theirs", other, run=True)
    assert words(slides, "h2") == ["Both", "Both", "Theirs"]
    assert [len(slide.select(".ft-live")) for slide in slides] == [1, 1, 0]
    assert "Slide 3: a widget is left out" in capsys.readouterr().err


def test_the_keys_of_a_saved_deck_leave_no_text(export):
    [cell] = [c for c in nbformat.read(LECTURE, 4).cells if "slide_style()" in c.source]
    assert words(export("# One", cell), ".ft-slide") == ["One"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(1)", "The kernel died"),
        ("from fifteen import widgets; widgets.play('1 1/2 0')", "a view could not start"),
    ],
)
def test_a_cell_that_fails_when_it_is_run_stops_the_export(export, tmp_path, code, fault):
    with pytest.raises(OptionError, match=rf"slide 2 \(Two\): .*{fault}"):
        export("# One", "## Two", new_code_cell(code), "## Three", new_code_cell("3"), run=True)
    assert not (tmp_path / "deck.html").exists()


def test_a_notebook_is_run_in_its_own_folder_and_left_as_it_was(tmp_path):
    (tmp_path / "beside.py").write_text("ANSWER = 42", encoding="utf-8")
    cells = [new_code_cell("import beside; beside.ANSWER")]
    kernel = {"kernelspec": {"name": "elsewhere", "display_name": "Another laptop's"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), file := tmp_path / "deck.ipynb")
    before = file.read_bytes()
    assert main(["slides", str(file), "--out", str(tmp_path / "deck.html")]) == 0
    assert "<pre>42</pre>" in (tmp_path / "deck.html").read_text(encoding="utf-8")
    assert file.read_bytes() == before


def test_only_a_notebook_is_exported_and_only_to_html(tmp_path):
    (text := tmp_path / "notes.ipynb").write_text("[1]", encoding="utf-8")
    with pytest.raises(OptionError, match="not a notebook"):
        export_slides(tmp_path / "out.html", text)
    with pytest.raises(OptionError, match=r"\.html"):
        export_slides(text)
    with pytest.raises(OptionError, match="no folder"):
        export_slides(tmp_path / "nowhere" / "out.html")
    assert text.read_text(encoding="utf-8") == "[1]"


@pytest.mark.parametrize(
    ("sound", "damaged", "cause"),
    [
        ('"markdown"', '"Markdown"', "cell 1 of .* is not markdown, code or raw"),
        ('"cell_type": "markdown",', "", "cell 1 of .* is not markdown, code or raw"),
        ('"# One"', "null", "not a notebook"),
        ('"source"', '"text"', "cell 1 of .* has lost its source"),
        ('"nbformat": 4', '"nbformat": 4.0', "not a notebook"),
    ],
)
def test_a_damaged_notebook_is_refused_in_words(tmp_path, sound, damaged, cause):
    text = nbformat.writes(new_notebook(cells=[new_markdown_cell("# One")]))
    (file := tmp_path / "deck.ipynb").write_text(text.replace(sound, damaged), encoding="utf-8")
    with pytest.raises(OptionError, match=cause):
        export_slides(tmp_path / "out.html", file)


@pytest.mark.parametrize("text", ["Runs: 30 [2 failed]", "Building index: [1]", "<fifteen.Mine>"])
def test_plain_output_is_shown_whatever_it_resembles(export, text):
    slides = export("# One", ran(new_output("display_data", {"text/plain": text})))
    assert words(slides, "pre") == [text]
