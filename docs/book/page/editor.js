import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** An editor for Python. Tab indents; Escape and then Tab leaves it. */
export function editorIn(parent, doc, { label, onChange, onRun }) {
  const run = () => (onRun(), true);
  parent.replaceChildren();
  const extensions = [
    python(), syntaxHighlighting(classHighlighter), indentUnit.of("    "), indentOnInput(), bracketMatching(),
    history(), lineNumbers(), EditorView.lineWrapping, EditorView.contentAttributes.of({ "aria-label": label }),
    keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
    // A reader who is only tabbing through the page must not indent an answer.
    EditorView.domEventObservers({
      focus: (_, view) => view.setTabFocusMode(true),
      click: (_, view) => view.setTabFocusMode(false),
      keyup: ({ key }, view) => ["Tab", "Shift", "Escape"].includes(key) || view.setTabFocusMode(false),
    }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  return new EditorView({ parent, doc, extensions });
}

export const setText = (editor, insert) => editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
