// What the foot of a page says: how far the loading is, what has failed, and that the site works offline.
// A failure or a download may outlast a page, so the state is kept here and each new page is given it.
const NEWS_SECONDS = 6;
const state = { share: null, failure: null, retry: null, worksOffline: false, isNews: false };

// The part of a download that has come, from 0 to 1, or null when nothing is being loaded.
export function showProgress(share) {
  if (share !== state.share) update({ share });
}

// The error's `trouble` names its message, in the page's `[data-trouble]`. Its button calls `retry`.
export function showFailure(error, retry) {
  console.error(error);
  update({ failure: error.trouble ?? "failure", retry });
}

export const hideFailure = () => update({ failure: null });

// The start page always says so. Any other does for a moment, when it has just become so.
export function showThatItWorksOffline(isNews) {
  update({ worksOffline: true, isNews });
  setTimeout(update, NEWS_SECONDS * 1000, { isNews: false });
}

function update(changes) {
  const { share, failure, worksOffline, isNews } = Object.assign(state, changes);
  const isAwaited = !document.querySelector("main").hasChildNodes();
  const loading = document.getElementById("loading");
  loading.hidden = share === null && !(isAwaited && !failure);
  // Once all is downloaded, Python tells nothing of how far it is.
  if (share !== null && share < 1) loading.control.value = share;
  else loading.control.removeAttribute("value");
  for (const message of document.querySelectorAll("[data-trouble]")) message.hidden = message.dataset.trouble !== failure;
  document.getElementById("failure").hidden = !failure;
  document.getElementById("offline-news").hidden = !isNews;
  document.getElementById("offline")?.toggleAttribute("hidden", !worksOffline);
}

addEventListener("pageshow", () => update());
addEventListener("click", ({ target }) => {
  if (target.id !== "retry") return;
  hideFailure();
  state.retry();
});
