// Saves each widget as its still picture, in JupyterLab, Notebook 7 and JupyterLite alike.
// A saved pointer to a live widget shows "model not found" once its kernel has gone.
// It imports nothing, so it is written in the form that Jupyter loads, and needs no build.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";

  function asStill(output) {
    const { [WIDGET]: live, ...rest } = output.data ?? {};
    if (!live || !String(rest["text/html"]).includes("This is a still picture.")) return output;
    const panel = globalThis.coursekitStills?.find((one) => one.get("panel_id") === live.model_id);
    return { ...output, data: { ...rest, ...panel?.get("still") } };
  }

  function withStills(notebook) {
    const cells = notebook.cells.map((cell) =>
      cell.outputs ? { ...cell, outputs: cell.outputs.map(asStill) } : cell,
    );
    return { ...notebook, cells };
  }

  const plugin = {
    id: "coursekit:stills",
    autoStart: true,
    activate({ serviceManager: { contents } }) {
      const save = contents.save.bind(contents);
      contents.save = (path, model, ...more) =>
        save(path, model?.content?.cells ? { ...model, content: withStills(model.content) } : model, ...more);
    },
  };

  (window._JUPYTERLAB ??= {}).coursekit = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
