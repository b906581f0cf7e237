"""Tell one edition of a chapter from another, and from one that a learner has edited."""

import json
from hashlib import sha256

#: The fingerprints of release 1.0.0, whose copies recorded only checksums that running changes.
FIRST_RELEASE = {
    "00_start_here.ipynb": "864138c9bfc6580d",
    "01_states.ipynb": "1a4f922d7e653f19",
    "02_parity.ipynb": "10d577e98adf1a29",
    "03_breadth_first.ipynb": "9aceec572f0b42ef",
    "04_greedy.ipynb": "168e94e4e315b602",
    "05_astar.ipynb": "733abd6949ea68fe",
    "06_heuristics.ipynb": "2d3dad1c3dc59359",
    "07_real_4x4.ipynb": "be73ad57bea9facf",
    "08_experiments.ipynb": "64d2ba7d7c86c908",
    "09_ugolki.ipynb": "f33eb8aa26307732",
    "glossary.ipynb": "21d28e5337d36739",
    "lecture.ipynb": "bd783af9d575b876",
}


def fingerprint(content: bytes) -> str:
    """A digest of what was typed into a notebook. Running and saving it change nothing."""
    try:
        typed = [
            [
                cell["cell_type"],
                "".join(cell["source"]).strip(),
                cell["metadata"].get("tags") or [],
                cell["metadata"].get("slideshow", {}).get("slide_type") or "",
            ]
            for cell in json.loads(content)["cells"]
            if "".join(cell["source"]).strip()  # Shift + Enter adds an empty cell at the end
        ]
    except (ValueError, LookupError, TypeError, AttributeError):
        return sha256(content).hexdigest()[:16]  # not a notebook, so every byte counts
    return sha256(json.dumps(typed).encode()).hexdigest()[:16]


def is_notebook(content: bytes) -> bool:
    try:
        return "cells" in json.loads(content)
    except (ValueError, TypeError):
        return False


def built_at(content: bytes) -> str:
    """When a chapter was built, as text that sorts by time. It is empty for the first release."""
    try:
        return str(json.loads(content)["metadata"]["fifteen"]["built"])
    except (ValueError, LookupError, TypeError):
        return ""
