import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Gap, Resource } from '../../model/inventory';
import { dayOf } from '../../engine/report/waivers';
import type { Viewer } from '../auth/gate';
import type { Estate, EstateView } from '../store';
import { createMomentMaker, type MakeMoment, type Moment, type Reading } from '../revision';
import { askPermissions, type Permissions } from './permissions';
import { restrict } from './restrict';

/** How long an answer of the cluster's is relied on. */
export const PERMISSIONS_TTL_MS = 30_000;

const UNCONFIRMED = 'The cluster could not be asked what you may list, so this is what you were last shown.';

/** The last reading for which the cluster answered every review. */
interface Confirmed {
  reading: Reading;
  at: string;
  permissions: Permissions;
}

/** An outage must not take a viewer's blockers away, nor show them anything that they have not seen. */
async function lastShown(
  { reading, at, permissions: earlier }: Confirmed,
  permissions: Permissions,
  { catalogue }: Moment,
): Promise<Reading> {
  const visible = await permissions.stillVisibleIn(reading.inventory, earlier);
  const inventory = visible === 'all' ? reading.inventory : restrict(reading.inventory, visible, catalogue);
  const since = 'since' in reading.freshness ? reading.freshness.since : at;
  const gap: Gap = { reason: 'unreachable', subject: inventory.name, message: UNCONFIRMED };
  return {
    inventory: { ...inventory, readAt: since, gaps: [...inventory.gaps, gap] },
    freshness: { state: 'stale', since },
  };
}

/** It stays the same object, with the same time, until something changes that this viewer may know of. */
function narrow(
  reading: Reading,
  before: Reading | undefined,
  visible: 'all' | Resource[] | null,
  { catalogue }: Moment,
): Reading {
  if (visible === 'all') return reading;
  // Without its release, nothing can be called reachable.
  const known = visible
    ? reading.inventory
    : { ...reading.inventory, installation: null, otherInstallations: {} };
  const inventory = restrict(known, visible, catalogue);
  const isScanning = reading.freshness.state === 'scanning';
  const freshness = isScanning
    ? ({ state: 'scanning', progress: { kindsRead: 0, kinds: null, resources: 0 } } as const)
    : reading.freshness;
  const isSame = isDeepStrictEqual(before, {
    freshness,
    inventory: { ...inventory, readAt: before?.inventory.readAt },
  });
  if (before && isSame) return before;
  // A live source's own time is that of its last change, which may be a hidden object's.
  const isCurrent = freshness.state === 'live';
  return { inventory: isCurrent ? { ...inventory, readAt: new Date().toISOString() } : inventory, freshness };
}

/** A waiver names resources and gives reasons, so only those that touch what the viewer sees are kept. */
function momentOf(readings: Reading[], whole: Moment, makeMoment: MakeMoment): Moment {
  const choice = whole.choiceFor();
  const trial = makeMoment(readings, choice);
  if (!choice.waivers?.length) return trial;
  const judgements = [trial.judgementFor(), trial.furthest()];
  const waivers = choice.waivers.filter((_, index) =>
    judgements.some((each) => each.waivers[index]?.findings.length),
  );
  return makeMoment(readings, { ...choice, waivers });
}

/** The estate as one viewer may see it. Everything else is worked out from that, so nothing hidden can show through. */
export function createViewerEstate(estate: Estate, viewer: Viewer): () => Promise<EstateView> {
  const oneAtATime = pLimit(1);
  const makeMoment = createMomentMaker(estate.now().catalogue);
  let asked: { at: number; permissions: Permissions[] } | undefined;
  let last: { whole: Moment; own: Moment; day: string; asked: typeof asked } | undefined;

  const confirmed = new Map<string, Confirmed>();

  async function ownReading(
    reading: Reading,
    before: Reading | undefined,
    permissions: Permissions,
    whole: Moment,
  ): Promise<Reading> {
    const { name } = reading.inventory;
    const visible = await permissions.visibleIn(reading.inventory);
    const earlier = confirmed.get(name);
    if (visible) confirmed.set(name, { reading, at: new Date().toISOString(), permissions });
    if (visible || !earlier) return narrow(reading, before, visible, whole);
    const kept = await lastShown(earlier, permissions, whole);
    confirmed.set(name, { ...earlier, permissions });
    return before && isDeepStrictEqual(before, kept) ? before : kept;
  }

  async function catchUp(): Promise<Moment> {
    const whole = estate.now();
    if (!asked || Date.now() - asked.at > PERMISSIONS_TTL_MS) {
      const permissions = estate.sources.map(({ mayList }) =>
        askPermissions(viewer, mayList, whole.catalogue),
      );
      asked = { at: Date.now(), permissions };
    }
    if (last?.whole === whole && last.asked === asked) return last.own;

    const day = dayOf(new Date());
    const before = last?.day === day ? last.own : undefined;
    const readings = await Promise.all(
      asked.permissions.flatMap((permissions, index) => {
        const reading = whole.readings[index];
        return reading ? ownReading(reading, before?.readings[index], permissions, whole) : [];
      }),
    );
    const same = [whole, before].find((moment) =>
      readings.every((own, index) => own === moment?.readings[index]),
    );
    last = { whole, own: same ?? momentOf(readings, whole, makeMoment), day, asked };
    return last.own;
  }

  let moment: Moment;
  const update = async (): Promise<Moment> => (moment = await oneAtATime(catchUp));

  const view: EstateView = {
    now: () => moment,
    async settled({ refresh, source }) {
      // Reading everything again is for those who see everything.
      await estate.settled({ source, refresh: refresh && moment === last?.whole });
      return update();
    },
    noteClearance() {
      const granted = last?.asked?.permissions.map((each) => each.granted()) ?? [];
      return async () => {
        await update();
        const answers = granted.map(async (own, index) => last?.asked?.permissions[index]?.cover(own));
        return (await Promise.all(answers)).every(Boolean);
      };
    },
    subscribe(listener) {
      let told = moment;
      async function tellOfChange(): Promise<void> {
        // A fault must not end the process. The viewer's next request meets it too, and logs it.
        const own = await update().catch(() => told);
        if (own !== told) listener((told = own));
      }
      const unsubscribe = estate.subscribe(() => void tellOfChange());
      const timer = setInterval(() => void tellOfChange(), PERMISSIONS_TTL_MS / 2);
      return () => {
        unsubscribe();
        clearInterval(timer);
      };
    },
  };
  return () => update().then(() => view);
}
