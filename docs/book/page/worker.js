// Python, away from the page, so that the page can end it.
import { loadPyodide } from "pyodide";

const MOST_BYTES = 2 ** 30; // it never gives memory back, and garbles text once it has twice this

async function started() {
  const archive = fetch("fifteen.zip", { cache: "no-cache" }).then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ indexURL: new URL(".", location).href });
  // There, our own files do not count as the reader's code.
  const extractDir = pyodide.runPython("import sys, sysconfig; sys.path[0] = sysconfig.get_path('purelib'); sys.path[0]");
  pyodide.unpackArchive(await archive, "zip", { extractDir });
  const { serve } = pyodide.pyimport("serving").Server((message) => postMessage(JSON.parse(message)));
  return (request) => {
    const reply = serve(JSON.stringify(request));
    if (pyodide._module.HEAP8.length > MOST_BYTES) throw new Error("your code took a gigabyte of memory");
    return JSON.parse(reply);
  };
}

const server = started();

onmessage = async ({ data }) => {
  try {
    const serve = await server;
    postMessage({ progress: "Working" });
    postMessage({ done: data && serve(data) });
  } catch (error) {
    postMessage({ failed: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
