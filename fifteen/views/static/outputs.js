// What our widgets ask of JupyterLab's own document. Other front ends have none, and nothing happens there.

const RETRIES = [3000, 9000]; // milliseconds

/** After a reload, only the outputs that were saved come back. */
export const saveNotebook = (model) => model.widget_manager.context?.save().catch(() => {});

/** A busy JupyterLab may look for a widget before it has restored it, and never look again. So have it look again. */
export function withSecondChances(render) {
  return () => {
    let isRendered = false;
    function showAgain(model) {
      for (const { outputs } of isRendered ? [] : (model.widget_manager.context?.model?.cells ?? [])) {
        const all = Array.from({ length: outputs?.length ?? 0 }, (_, number) => outputs.get(number));
        all.find((output) => output.metadata.fifteen?.line === model.get("line_id"))?.setData({});
      }
    }
    return {
      initialize: ({ model }) => void RETRIES.forEach((time) => setTimeout(showAgain, time, model)),
      render(parts) {
        isRendered = true;
        return render(parts);
      },
    };
  };
}
