/** Each is good for a watch and a long poll. A browser opens six connections to one HTTP/1.1 host, for all of its tabs together. */
const SLOTS = 2;
const CHANNEL = 'cluster-registration/connection-slots';
const HEARTBEAT_MS = 1_000;
/** A tab that crashed or froze never withdraws its claim. */
const EXPIRY_MS = 4_000;
/** How long the others get to answer a new claim. */
const GRACE_MS = 50;

type SlotClaim = { id: number; usedAt: number };
type Message = SlotClaim & { left?: boolean };

function outranks(one: SlotClaim, other: SlotClaim): boolean {
  return (one.usedAt - other.usedAt || one.id - other.id) > 0;
}

/**
 * Competes with the portal's other tabs for the right to keep requests open.
 * The tabs that were used last win. Web Locks would be simpler, but they are
 * missing on plain HTTP, which is where connections are short.
 *
 * @returns a function that withdraws the claim
 */
export function claimConnectionSlot(
  onChange: (held: boolean) => void,
): () => void {
  if (typeof BroadcastChannel === 'undefined') {
    onChange(true);
    return () => undefined;
  }
  const channel = new BroadcastChannel(CHANNEL);
  const mine: SlotClaim = { id: Math.random(), usedAt: Date.now() };
  const otherTabs = new Map<number, SlotClaim & { heardAt: number }>();
  let mayDecide = false;

  function decide(): void {
    if (mayDecide) {
      const ahead = [...otherTabs.values()].filter(other =>
        outranks(other, mine),
      );
      onChange(ahead.length < SLOTS);
    }
  }
  function announce(): void {
    channel.postMessage(mine);
    // Not the wall clock: by that, every claim expires while a laptop sleeps.
    const now = window.performance.now();
    otherTabs.forEach(
      ({ id, heardAt }) => now - heardAt > EXPIRY_MS && otherTabs.delete(id),
    );
    decide();
  }
  function onFocus(): void {
    mine.usedAt = Date.now();
    announce();
  }
  function leave(): void {
    channel.postMessage({ ...mine, left: true });
  }

  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.left) {
      otherTabs.delete(data.id);
    } else {
      if (!otherTabs.has(data.id)) {
        channel.postMessage(mine);
      }
      otherTabs.set(data.id, { ...data, heardAt: window.performance.now() });
    }
    decide();
  };
  announce();
  const heartbeat = setInterval(announce, HEARTBEAT_MS);
  const grace = setTimeout(() => {
    mayDecide = true;
    decide();
  }, GRACE_MS);
  window.addEventListener('focus', onFocus);
  window.addEventListener('pagehide', leave);

  return () => {
    clearInterval(heartbeat);
    clearTimeout(grace);
    window.removeEventListener('focus', onFocus);
    window.removeEventListener('pagehide', leave);
    leave();
    channel.close();
  };
}
