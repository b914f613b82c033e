import type { Change, Plan } from './change';
import { compare, type Fault } from './compare';
import type { Edits } from './readings';
import type { Survey } from './survey';

export interface Proved extends Pick<Plan, 'changes' | 'held'> {
  after: Survey;
}

/** Builds everything again with the changes, and leaves out each that alters more than it is meant to. */
export async function prove(
  plan: Plan,
  before: Survey,
  take: (edits: Edits) => Promise<Survey>,
): Promise<Proved> {
  async function attempt(changes: Change[]): Promise<{ after: Survey; faults: Fault[] }> {
    if (changes.length === 0) return { after: before, faults: [] };
    const texts = [...plan.write(changes)].map(([{ real }, text]) => [real, text] as const);
    const after = await take(new Map([...before.edits, ...texts]));
    return { after, faults: compare(before, after, changes) };
  }

  /** For a fault in what no change is about: the first change with which there is one. */
  async function bisect(changes: Change[], fault: Fault): Promise<Map<Change, Fault>> {
    let [good, bad, found] = [0, changes.length, fault];
    while (bad - good > 1) {
      const middle = (good + bad) >>> 1;
      const [own] = (await attempt(changes.slice(0, middle))).faults;
      if (own) [bad, found] = [middle, own];
      else good = middle;
    }
    return new Map(changes.slice(good, bad).map((change) => [change, found]));
  }

  let { changes } = plan;
  const held = [...plan.held];
  for (;;) {
    const { after, faults } = await attempt(changes);
    if (!faults[0]) return { changes, held, after };
    const byId = new Map(faults.map((fault) => [fault.id, fault]));
    const own = changes.flatMap((change) =>
      [...change.operations.keys()]
        .flatMap(({ id }) => byId.get(id) ?? [])
        .slice(0, 1)
        .map((fault) => [change, fault] as const),
    );
    const blamed = own.length > 0 ? new Map(own) : await bisect(changes, faults[0]);
    for (const [{ operations }, { obstacle }] of blamed)
      for (const subject of operations.keys())
        if (subject.environment.isNamed) held.push({ subject, obstacle });
    changes = changes.filter((change) => !blamed.has(change));
  }
}
