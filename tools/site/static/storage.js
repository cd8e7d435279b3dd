// A browser that blocks storage throws at any use of it. Then this gives null.
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

let hasAsked = false;

// Asks the browser not to clear the events when it is short of space. Firefox puts the question to the user.
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
