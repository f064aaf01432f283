// Every use in the browser of a private name of Panel or Bokeh. tests/browser covers each.

// When a component's children change, Panel may measure the new plots before it has laid them
// out, and Bokeh then throws. So any that are new are laid out first.
function layOutBeforeMeasuring(view) {
  const measure = view.measure_layout.bind(view);
  view.measure_layout = () => {
    if (view.child_views.some((plot) => !plot.layout)) view.update_layout();
    measure();
  };
}
