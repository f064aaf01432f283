// Inside the page itself, because it speaks when the page's other scripts do not arrive.
addEventListener("error", ({ target }) => {
  if (!(target instanceof HTMLScriptElement)) return;
  const starting = document.getElementById("starting");
  starting?.setAttribute("role", "alert");
  starting?.replaceChildren(location.protocol === "file:"
    ? "Browsers do not run this simulator from a file. Put its folder on a web server, or run “python -m http.server” in it."
    : "The simulator could not be downloaded. Check the connection, then reload this page.");
}, true);
