// Add bytecode to the two archives in a folder, so that Python starts sooner. Only the page's own Python can make it.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/static", process.argv[2]);
pyodide.runPython(`
import marshal, sys, sysconfig
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile

sys.path[0] = ours = sysconfig.get_path("purelib")
ZipFile("/static/fifteen.zip").extractall(ours)
import serving, fifteen.widgets

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header: see PEP 552
for module in list(sys.modules.values()):
    file = getattr(module, "__file__", None) or ""
    if file.endswith(".py") and hasattr(module.__loader__, "path" if file.startswith(ours) else "archive"):
        if file.startswith(ours):
            archive, name = "fifteen.zip", cache_from_source(file.removeprefix(ours + "/"))
        else:
            archive, name = "python_stdlib.zip", file.split(".zip/")[1] + "c"
        with ZipFile(f"/static/{archive}", "a", ZIP_DEFLATED) as packed:
            packed.writestr(name, UNCHECKED + marshal.dumps(module.__loader__.get_code(module.__name__)))
`);
