/** The fleet page polls, and so holds no connection between two reads. */
export const FLEET_POLLING = { pollMs: 2_000, timeoutMs: 10_000 };
