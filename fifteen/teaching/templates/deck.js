// What jupyterlab-deck lacks: a clicker's keys, slides that begin at headings, numbers, and a place that outlasts a reload.
import { saveNotebook, withSecondChances } from "../../views/static/outputs.js";
import { blanks, isTyping, wayOf } from "./clicker.js";

const BEGINS = /^\s*(#{1,6}\s|---)/, NOTES = /^[\s>*_-]*((speaker|presenter|lecturer)(['’]s)? notes?|notes)[\s*_]*:/i;

const presented = () => document.querySelector(".jp-Deck .jp-Notebook:has(.ft-deck)");
const roleOf = (cell) => cell.getMetadata("slideshow")?.slide_type;

/** The deck shows the slide of the active cell, and a mouse press makes a cell active. */
function goTo(number) {
  const cell = presented().querySelector(`.jp-Cell[data-windowed-list-index="${number}"]`);
  for (const type of ["mousedown", "mouseup"]) cell?.dispatchEvent(new MouseEvent(type, { bubbles: true }));
}

/** Tell the deck what the text says. A layer is shown with its slide, and costs no key press of its own. */
function mark(cells) {
  const texts = cells.map((cell) => (cell.type === "markdown" ? cell.sharedModel.getSource() : ""));
  const last = texts.findLastIndex((text) => BEGINS.test(text)); // the deck shows no layer on its last slide
  cells.forEach((cell, number) => {
    const role = BEGINS.test(texts[number]) ? "slide" : NOTES.test(texts[number]) ? "notes" : null;
    if (role && !["skip", "subslide", "fragment", "-", role].includes(roleOf(cell))) {
      cell.setMetadata("slideshow", { slide_type: role });
      cell.deleteMetadata("jupyterlab-deck");
    } else if (number && number < last && !roleOf(cell) && !cell.getMetadata("jupyterlab-deck")) cell.setMetadata("jupyterlab-deck", { layer: "slide" });
  });
}

function onKey(event) {
  if (!presented() || event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F1\d)$/.test(event.key)) return;
  const way = wayOf(event), isBlank = document.body.matches(".ft-blank");
  const isClickers = way || blanks(event) || isBlank || event.key === "F5";
  if (!isClickers && (isTyping(event) || event.target.closest(".ft-view"))) return;
  event.preventDefault(); // any other key would edit the notebook
  event.stopImmediatePropagation(); // also keeps a second run of the cell from turning twice
  if (blanks(event) || isBlank) document.body.classList.toggle("ft-blank");
  else if (way) document.querySelector(`.jp-Deck-Remote .jp-deck-mod-direction-${way > 0 ? "forward" : "back"}`)?.click();
  else if (event.key === "Home") goTo(0);
}

function onDoubleClick(event) {
  if (presented() && event.target.closest(".jp-MarkdownCell")) event.stopPropagation(); // it would open an editor
}

export default withSecondChances(({ model }) => {
  const { context } = model.widget_manager, memory = `fifteen-slide ${context?.path}`;
  let wasPresented = false, wanted = sessionStorage[memory];

  function watch() {
    const deck = presented();
    if (deck && !wasPresented) {
      mark([...context.model.cells]);
      saveNotebook(model);
    } else if (!deck && wasPresented) {
      delete sessionStorage[memory];
      document.body.classList.remove("ft-blank");
    }
    if (!(wasPresented = Boolean(deck))) return;
    const starts = [...context.model.cells].flatMap((cell, number) => (["slide", "subslide"].includes(roleOf(cell)) ? [number] : []));
    const shown = deck.querySelector(".jp-deck-mod-visible")?.dataset.windowedListIndex, slide = starts.findLastIndex((start) => start <= shown);
    // Run All ends on the last notes, and from a cell of notes the deck shows nothing.
    if (slide < 0) return goTo(starts[0]);
    if (wanted < starts.length && +wanted !== slide) return goTo(starts[wanted]);
    [wanted, sessionStorage[memory]] = [undefined, slide];
    document.body.dataset.slide = `${slide + 1} / ${starts.length}`;
  }

  function hideNotes() {
    for (const text of presented()?.querySelectorAll(".jp-RenderedMarkdown > :not(pre)") ?? []) text.classList.toggle("ft-notes", text.textContent.split("\n").some((line) => NOTES.test(line)));
  }

  const timers = [watch, hideNotes].map((work) => setInterval(work, 100)), listening = new AbortController();
  addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
  addEventListener("dblclick", onDoubleClick, { capture: true, signal: listening.signal });
  return () => {
    timers.forEach(clearInterval);
    listening.abort();
  };
});
