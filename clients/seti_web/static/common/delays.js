// Waiting for time to pass, or for the page to be looked at.

/**
 * Ends after that long, or sooner if the signal aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
  });
}

export async function whenVisible() {
  if (!document.hidden) return;
  await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
}
