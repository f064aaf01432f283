// JupyterLab cannot see into a shadow root, so it would take keys typed here as its own shortcuts,
// and cancel Enter.
function keepKeysFromNotebook(root) {
  root.addEventListener("focusin", () => (document.activeElement.dataset.lmSuppressShortcuts = "true"));
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
}
