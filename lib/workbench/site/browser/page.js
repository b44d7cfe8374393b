// Makes each figure's picture interactive. Without scripts, the picture stays.
for (const holder of document.querySelectorAll("[data-plot]")) {
  const { plot, phoneLayout } = JSON.parse(holder.dataset.plot);
  let drawnAt;
  const draw = () => {
    const width = Math.min(holder.clientWidth, plot.layout?.width ?? Infinity);
    if (width === drawnAt) return;
    drawnAt = width;
    const narrow = phoneLayout && width < plot.layout.width;
    const config = {
      ...plot.config,
      showSendToCloud: false,
      ...(narrow && { displayModeBar: false }),
    };
    const layout = { ...(narrow ? { ...phoneLayout, dragmode: false } : plot.layout), width };
    holder.querySelector("img")?.remove();
    window.Plotly.newPlot(holder, structuredClone({ data: plot.data, layout, config }));
  };
  draw();
  window.addEventListener("resize", draw);
}
