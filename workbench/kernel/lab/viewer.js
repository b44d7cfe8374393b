// Shows Plotly outputs in JupyterLab, with our own copy of plotly.js, and keeps links to files fresh.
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
      async renderModel({ data, metadata }) {
        const plot = data[TYPE];
        const Plotly = await plotly();
        const widest = plot.layout?.width ?? Infinity;
        let drawnAt;
        const draw = () => {
          const width = Math.min(this.node.clientWidth || drawnAt || 720, widest);
          if (width === drawnAt) return;
          drawnAt = width;
          const layout = (width < widest && metadata.outnumbered?.phoneLayout) || plot.layout;
          const config = { ...plot.config, showSendToCloud: false };
          return Plotly.react(
            this.node,
            structuredClone({ ...plot, layout: { ...layout, width }, config }),
          );
        };
        this.watcher?.disconnect();
        this.watcher = new ResizeObserver(() => requestAnimationFrame(draw));
        this.watcher.observe(this.node);
        await draw();
      }
      dispose() {
        this.watcher?.disconnect();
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

  // A link would only bring forward the tab that shows the file as it was, so that tab is closed.
  function closeStaleTabs({ commands, shell }) {
    commands.commandExecuted.connect((_, { id, args }) => {
      if (id !== "rendermime:handle-local-link" || !/(^|\/)out\//.test(args.path)) return;
      for (const tab of [...shell.widgets("main")])
        if (tab.context?.path === args.path && !tab.context.model.dirty) tab.dispose();
    });
  }

  async function links() {
    const plugin = { id: "outnumbered-plotly:links", autoStart: true, activate: closeStaleTabs };
    return () => ({ __esModule: true, default: plugin });
  }

  // The interface of a webpack container, which is what JupyterLab expects to find here.
  (window._JUPYTERLAB ??= {})["outnumbered-plotly"] = {
    init: (scope) => (shared = scope),
    get: (name) => (name === "./links" ? links() : viewer()),
  };
})();
