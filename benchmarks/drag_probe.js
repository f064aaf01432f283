// Notes, by the page's own clock, each move of the mouse and each frame with a new fitted curve.
(() => {
  const seen = (window.seen = { moves: [], redraws: [] });
  addEventListener("pointermove", ({ timeStamp }) => seen.moves.push(timeStamp), true);
  let before = "";
  (function look() {
    requestAnimationFrame(look);
    const plots = window.Bokeh?.documents ?? [];
    const source = plots.map((each) => each.get_model_by_name("fitted_curve")).find(Boolean);
    const now = source?.get_column("y")?.join() ?? "";
    if (now !== before && plots.every((each) => each.is_idle)) {
      seen.redraws.push(performance.now());
      before = now;
    }
  })();
})();
