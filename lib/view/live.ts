/** The server speaks at least this often, so that the browser can tell a quiet stream from a dead one. */
export const HEARTBEAT_MS = 15_000;

/** In each answer of the API: a digest of whom it is for, so that a tab never mixes two viewers' answers. */
export const VIEWER_HEADER = 'X-Aso-Ready-Viewer';
