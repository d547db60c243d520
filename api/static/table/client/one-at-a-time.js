/**
 * Wraps a refresh so that it never overlaps itself. However many calls come in while it runs,
 * it runs once more afterwards, and so always ends on the latest state.
 */
export function oneAtATime(refresh) {
  let running = null;
  let wanted = false;

  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await refresh();
      }
    } finally {
      running = null;
    }
  }

  return () => {
    wanted = true;
    return (running ??= run());
  };
}
