// The sign that an answer is being worked out. It shows for as long as any is.
const awaited = new Set();

export const showWhetherBusy = () => { document.querySelector(".busy").hidden = !awaited.size; };

// For a page that the browser itself is about to open.
export const showBusy = () => { document.querySelector(".busy").hidden = false; };

// Gives what the promise does. Work that the `signal` calls off no longer counts.
export async function whileBusy(promise, signal) {
  const end = () => awaited.delete(promise) && showWhetherBusy();
  awaited.add(promise);
  showWhetherBusy();
  signal?.addEventListener("abort", end);
  try {
    return await promise;
  } finally {
    end();
  }
}
