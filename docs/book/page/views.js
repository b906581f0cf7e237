// The package's own views, each joined to the worker by something that acts as a notebook's widget.
import grid from "../../../fifteen/views/static/grid.js";
import play from "../../../fifteen/views/static/play.js";
import quiz from "../../../fifteen/views/static/quiz.js";
import race from "../../../fifteen/views/static/race.js";
import stepper from "../../../fifteen/views/static/stepper.js";
import ugolki from "../../../fifteen/views/static/ugolki.js";
import { call, python } from "./python.js";

const SCRIPTS = { "grid.js": grid, "play.js": play, "quiz.js": quiz, "race.js": race, "stepper.js": stepper, "ugolki.js": ugolki };
const ENDED = "Python has been restarted. Run this view's cell again.";

/** Show a view in an empty place. `recipe` gives the cells that it comes from. The result ends it. */
export function showView(place, { script, showing, work_on, key, isRecorded = false }, cellKey, recipe) {
  const workKey = `${cellKey} ${script} ${work_on}`, listeners = {}, opening = showing, ending = new AbortController();
  let isLost = false;

  async function send(request) {
    const asked = isLost ? Promise.reject(new Error(ENDED)) : call(["ask", { key, request, is_recorded: isRecorded, ...recipe() }]);
    const answer = await asked.catch(({ message }) => ({ reply: { id: request.id, error: message } }));
    if (answer.showing && answer.showing.serial !== showing.serial) {
      showing = answer.showing;
      listeners["change:showing"]();
    }
    listeners["msg:custom"](answer.reply);
  }

  function render() {
    place.replaceChildren();
    const widget = { model_id: `${workKey} ${Math.random()}`, comm_live: true, send };
    return SCRIPTS[script].inPage(place, { ...widget, get: (name) => (name === "showing" ? showing : workKey), on: (name, listener) => (listeners[name] = listener) });
  }

  // What Python knew of a recorded view is gone, so that begins again, with the work that the browser kept.
  python.addEventListener("stopped", () => {
    isLost = !isRecorded;
    if (isRecorded && showing !== opening) {
      dispose?.();
      showing = opening;
      dispose = render();
    }
  }, { signal: ending.signal });

  let dispose = render();
  return () => {
    ending.abort();
    dispose?.();
  };
}
