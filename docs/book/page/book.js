// Bring a chapter's page to life.
import { element } from "../../../fifteen/views/static/common.js";
import { Cell } from "./cell.js";

const chapter = JSON.parse(document.getElementById("ft-chapter").textContent);
const cells = [];

/** The views know the theme by JupyterLab's mark. */
function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)"), { dataset } = document.body;
  const mark = () => (dataset.jpThemeLight = !(dataset.theme === "dark" || (dataset.theme !== "light" && dark.matches)));
  dark.addEventListener("change", mark);
  new MutationObserver(mark).observe(document.body, { attributeFilter: ["data-theme"] });
  mark();
}

/** The notebook with what the reader has typed, to go on with in JupyterLab or to hand in. */
function offerAnswers(link) {
  const notebook = () => fetch(link.href).then((response) => response.json());
  link.hidden = false;
  link.onclick = async (event) => {
    event.preventDefault();
    const content = await notebook().catch(() => ({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [] })); // offline, the answers alone
    for (const { entry, text } of cells.filter((cell) => cell.isEdited)) {
      const place = content.cells.findIndex(({ id }) => id === entry.id);
      const mine = { id: entry.id, cell_type: "code", metadata: {}, ...content.cells[place], source: text, outputs: [], execution_count: null };
      content.cells[place < 0 ? content.cells.length : place] = mine;
    }
    const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)]));
    element("a", { href, download: `${chapter.name}-answers.ipynb` }).click();
  };
}

followTheme();
document.querySelectorAll(".ft-cell").forEach((node, number) => cells.push(new Cell(node, chapter.cells[number], chapter.name, cells)));
cells.forEach((cell) => cell.start());
document.querySelectorAll("#ft-answers").forEach(offerAnswers);
