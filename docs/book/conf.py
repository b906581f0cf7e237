"""Sphinx's settings."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert

project = html_title = "fifteen"
extensions = ["myst_parser", "sphinx.ext.githubpages"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False
highlight_language = "none"
html_theme = "furo"
html_theme_options = {"enable_search_shortcuts": False}  # or "/" could not be typed in a cell
html_favicon = "page/icon.svg"
html_static_path = ["page/book.css", "page/search.js", "../../fifteen/views/static/views.css"]
html_css_files = ["views.css", "book.css"]
html_js_files = ["search.js"]
html_copy_source = html_show_copyright = html_use_index = False
html_math_renderer = "mathml"  # the usual one is fetched from another host


def _write_formula(writer: Any, node: nodes.Element) -> None:
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    writer.body.append(convert(node.astext(), display=display))
    raise nodes.SkipNode


def _add_script(app: Any, _name: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    if 'id="ft-chapter"' in context.get("body", ""):
        app.add_js_file("book.js", loading_method="defer")


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))
    app.connect("html-page-context", _add_script)
