// What the exported file adds to reveal.js: live views, and a clicker that works from inside one.
import { blanks, wayOf } from "./clicker.js";

const isPreview = location.search.includes("receiver"); // in the speaker's window
const TURNING_CODES = [32, 33, 34, 37, 38, 39, 40]; // Space, the page keys and the arrows
const SMALLEST = 0.45;
let speakersWindow = null;

function fullScreen() {
  document.documentElement.requestFullscreen?.().catch(() => {});
}

function leaveView() {
  document.activeElement?.blur();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isInView = event.target.closest(".ft-view, nav");
  if (event.key === "F5") fullScreen(); // a clicker's play button
  else if (event.key === "Escape") leaveView();
  else if (isInView && (wayOf(event) || blanks(event) || event.key.toLowerCase() === "s")) {
    leaveView();
    Reveal.triggerKey(event.keyCode);
  } else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Turning a blank screen only brings the slide back, in either window. */
function endsBlank({ keyCode }) {
  if (!Reveal.isPaused() || !TURNING_CODES.includes(keyCode)) return false;
  Reveal.togglePause(false);
  return true;
}

function openSpeakersWindow() {
  // Reloading it leaves it empty, and reveal.js would only bring that to the front.
  // After a reload it has another origin: we may count its frames, but not read its document.
  if (speakersWindow?.length === 0) speakersWindow.close();
  Reveal.getPlugin("notes").open();
}

/** On a slide that holds too much, make the pictures smaller, and then the type. What is still left over scrolls. */
function fit(slide) {
  const overflows = () => slide.scrollHeight > slide.clientHeight + 1 || slide.scrollWidth > slide.clientWidth + 1;
  const sizes = ["--pictures", "--fit"];
  for (const size of sizes) slide.style.setProperty(size, 1);
  for (const size of sizes) for (let share = 0.95; overflows() && share > SMALLEST - 0.01; share -= 0.05) slide.style.setProperty(size, share);
  slide.classList.toggle("ft-overfull", overflows());
}

function fitAll() {
  document.querySelectorAll(".ft-slide").forEach(fit);
  const numbers = [...document.querySelectorAll("section:has(.ft-overfull)")].map((slide) => slide.dataset.number);
  document.getElementById("overfull").textContent = numbers.length ? `Too full, and must be scrolled: slide ${numbers.join(", ")}` : "";
}

await Reveal.initialize({
  plugins: [RevealNotes],
  disableLayout: true, // sizes follow the screen, so that a canvas stays sharp and 4:3 is filled
  scrollActivationWidth: null,
  viewDistance: Infinity,
  mobileViewDistance: Infinity,
  hash: true,
  hashOneBasedIndex: !isPreview,
  slideNumber: "c/t",
  transition: "none",
  controls: false,
  overview: false,
  navigationMode: "linear",
  keyboardCondition: (event) => !endsBlank(event),
  keyboard: { 83: openSpeakersWindow },
});

// A preview keeps the still pictures: what is done to a view there would not reach the room.
document.querySelectorAll(isPreview ? "none" : ".ft-live").forEach((place, number) => {
  const recording = place.querySelector("script"), { script, showing } = JSON.parse(recording.textContent);
  viewScripts[script].withoutKernel(place, `${number}-${recording.dataset.name}`, showing);
  place.querySelectorAll(".ft-stage, input").forEach((dragged) => dragged.toggleAttribute("data-prevent-swipe", true));
});

// A preview must not take the keys from the speaker's window, or a clicker would turn the preview alone.
if (isPreview) {
  addEventListener("mousedown", (event) => event.preventDefault(), true);
  addEventListener("focus", () => parent.focus());
}

const showTools = () => (document.querySelector("nav").hidden = isPreview || !Reveal.isFirstSlide());
const TOOLS = { speaker: openSpeakersWindow, "full-screen": fullScreen, print: () => print(), previous: Reveal.prev, next: Reveal.next };
for (const [id, act] of Object.entries(TOOLS)) document.getElementById(id).onclick = () => act();
for (const tools of document.querySelectorAll("nav, #turn")) tools.addEventListener("click", leaveView);
document.getElementById("turn").hidden = isPreview;
for (const follow of [showTools, leaveView]) Reveal.on("slidechanged", follow);
addEventListener("keydown", onKey, true);
addEventListener("message", ({ data, source }) => String(data).includes("reveal-notes") && (speakersWindow = source));
addEventListener("resize", fitAll);
addEventListener("load", fitAll);
showTools();
fitAll();
