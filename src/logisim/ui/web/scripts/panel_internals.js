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

// In a notebook, Panel waits 50 ms before each request. It also sends every redraw back to Python,
// where one value that is refused would take the next request down with it.
function quietenComm(bokehDocument) {
  const comm = bokehDocument.roots().find((root) => root.type.endsWith(".CommManager"));
  if (!comm) return;
  const changed = comm._document_changed.bind(comm);
  comm._document_changed = (event) => event.sync && changed(event);
  comm.debounce = 0;
}
