// Stands in the page itself, for when the other scripts do not come or cannot run.
addEventListener("error", () => document.documentElement.classList.add("failed"), true);
addEventListener("click", (event) => { if (event.target.id === "reload") location.reload(); });
