// JupyterLab cannot see into a shadow root, so it would take keys typed here as its own shortcuts.
function keepKeysFromNotebook(root) {
  root.addEventListener("focusin", () => (document.activeElement.dataset.lmSuppressShortcuts = "true"));
}
