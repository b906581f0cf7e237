// The keys that a clicker may send. They turn the slide wherever the focus is, so that no view can trap them.

const WAYS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

export const isTyping = ({ target }) => Boolean(target.closest?.(".cm-editor, input[type=text], textarea"));

export const blanks = (event) => !isTyping(event) && ["b", "B", "."].includes(event.key);

/** 1 for the next slide, -1 for the one before, or else 0. Shift hands an arrow or Space to the view. */
export function wayOf(event) {
  const { key, target, shiftKey } = event, way = WAYS[key] ?? 0;
  if (shiftKey && target.closest?.(".ft-view")) return 0;
  if (isTyping(event) && !/^(Page|ArrowUp|ArrowDown)/.test(key)) {
    // In a field, an arrow first takes the caret to the end.
    const end = way > 0 ? target.value?.length : 0;
    return key !== " " && target.selectionStart === end && target.selectionEnd === end ? way : 0;
  }
  return shiftKey && key === " " ? -1 : way;
}
