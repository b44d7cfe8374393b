// Shows Plotly outputs in JupyterLab, with our own copy of plotly.js.
(() => {
  const TYPE = "application/vnd.plotly.v1+json";
  const src = new URL("plotly.min.js", document.currentScript.src).href;
  let shared, loading;

  const plotly = () =>
    (loading ??= new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    }).then(() => window.Plotly));

  async function viewer() {
    const { Widget } = (await Object.values(shared["@lumino/widgets"])[0].get())();
    class Figure extends Widget {
      async renderModel({ data }) {
        const plot = structuredClone(data[TYPE]);
        const config = { ...plot.config, showSendToCloud: false };
        await (await plotly()).react(this.node, { ...plot, config });
      }
      dispose() {
        window.Plotly?.purge(this.node);
        super.dispose();
      }
    }
    // Safe, because Plotly runs no code from a figure: untrusted notebooks stay interactive.
    const rendererFactory = { safe: true, mimeTypes: [TYPE], createRenderer: () => new Figure() };
    const extension = {
      id: "outnumbered-plotly:viewer",
      rendererFactory,
      rank: 0,
      dataType: "json",
    };
    return () => ({ __esModule: true, default: extension });
  }

  // The interface of a webpack container, which is what JupyterLab expects to find here.
  (window._JUPYTERLAB ??= {})["outnumbered-plotly"] = {
    init: (scope) => (shared = scope),
    get: viewer,
  };
})();
