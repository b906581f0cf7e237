import re

import pytest

from fifteen.teaching import write_worksheets

NAMES = ["Ая Ли", "李小龍", "نور الهدى", "<script>alert(1)</script>", "=1+1 & $name", "W" * 100]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_prints_on_one_page_and_names_stay_text(lab, tmp_path, paper):
    page = lab.browser.new_page()
    for file in write_worksheets(NAMES, tmp_path):
        page.goto(file.as_uri())
        assert page.locator("bdi").all_inner_texts() == NAMES
        too_wide = "sheets => sheets.filter(sheet => sheet.scrollWidth > sheet.clientWidth).length"
        assert page.locator("article").evaluate_all(too_wide) == 0
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == len(NAMES)
    page.close()
