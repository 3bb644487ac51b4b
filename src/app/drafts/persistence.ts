let asked = false;

/** Asks the browser not to evict this site's storage. Firefox puts the question to the person, so it waits for work. */
export function requestPersistence(): void {
  if (asked) return;
  asked = true;
  // Only a page that is served securely has `navigator.storage`. A refusal leaves the storage as it was.
  globalThis.navigator?.storage?.persist().catch(() => {});
}
