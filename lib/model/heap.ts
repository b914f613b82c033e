const MIB = 2 ** 20;
/** Node itself, compiled code and the young generation lie outside the heap. The chart reckons in the same way. */
const OUTSIDE_HEAP = 256 * MIB;
const HEAP_FLAG = /--max[-_]old[-_]space[-_]size=(\d+)/g;
const MANY_RESOURCES = 20_000;

// Loading it takes milliseconds, which a small run can do without.
const v8 = (): typeof import('node:v8') => process.getBuiltinModule('node:v8');

/** What lasting objects may take before either V8 or the container's memory limit ends the process. */
export function heapBytes(): number {
  // V8's own figure includes the young generation, which is a small part only of a heap that V8 has sized.
  const given = [...[process.env.NODE_OPTIONS, ...process.execArgv].join(' ').matchAll(HEAP_FLAG)].at(-1);
  const ofV8 = Number(given?.[1]) * MIB || v8().getHeapStatistics().heap_size_limit * 0.9;
  const limit = process.constrainedMemory() || Number.MAX_SAFE_INTEGER;
  return Math.min(ofV8, Math.max(limit / 2, Math.min(limit * 0.75, limit - OUTSIDE_HEAP)));
}

/**
 * V8 lets a heap grow to four times what is in use before it collects garbage. From now on, a fifth more must do.
 * Not for the start, since after a change of its flags V8 refuses all code that was compiled ahead.
 */
export function collectSooner(): void {
  v8().setFlagsFromString('--heap-growing-percent=20');
}

let resources = 0;

export function countResource(): void {
  if (++resources === MANY_RESOURCES) collectSooner();
}
