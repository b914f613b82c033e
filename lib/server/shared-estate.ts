import type { Estate } from './estate';

// The command and Next's routes each get their own copy of a module, but share the global object.
const shared = globalThis as { asoReadyEstate?: Estate };

export function shareEstate(estate: Estate): void {
  shared.asoReadyEstate = estate;
}

export function sharedEstate(): Estate {
  if (!shared.asoReadyEstate) throw new Error('The dashboard must be started with `aso-ready serve`');
  return shared.asoReadyEstate;
}
