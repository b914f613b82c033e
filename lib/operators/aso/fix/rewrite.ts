import type { Found } from '../../../sources/files/found';
import { scanFile } from '../../../sources/files/scan';
import type { Readers } from '../../../sources/operator';
import { applyEdits, editsFor } from './edits';
import { applyOperation, type FieldOperation } from './operations';

/** The text of a file, and its ASO objects. */
export interface Version {
  text: string;
  objects: Found[];
}

export function readVersion(text: string, operators: Readers): Version {
  // How to edit and mask another operator's objects is not known here.
  const objects = scanFile(text, '', operators).objects.filter(({ operator }) => operator === operators[0]);
  return { text, objects };
}

/**
 * Makes each object's operations, one a round. After each round the text is read again, and every object must be
 * exactly what was meant. Otherwise the positions of the objects that are to blame come back.
 */
export function rewriteDocument(
  before: Version,
  plans: FieldOperation[][],
  operators: Readers,
): Version | number[] {
  let current = before;
  for (let round = 0; plans.some((operations) => round < operations.length); round += 1) {
    const due = current.objects.map((found, index) => {
      const operation = plans[index]?.[round];
      return operation
        ? {
            edits: editsFor(found.place, operation),
            meant: applyOperation(found.value, operation),
            isActive: true,
          }
        : { edits: [], meant: found.value, isActive: false };
    });
    const where = (holds: (entry: (typeof due)[number], index: number) => boolean): number[] =>
      due.flatMap((entry, index) => (holds(entry, index) ? index : []));
    const impossible = where(({ edits }) => edits === null);
    if (impossible.length > 0) return impossible;

    const edits = due.flatMap((entry) => entry.edits ?? []);
    const next = readVersion(applyEdits(current.text, edits), operators);
    const wrong = where(
      ({ meant }, index) => JSON.stringify(next.objects[index]?.value) !== JSON.stringify(meant),
    );
    if (wrong.length > 0 || next.objects.length !== due.length) {
      const blamed = wrong.filter((index) => due[index]?.isActive);
      return blamed.length > 0 ? blamed : where(({ isActive }) => isActive);
    }
    current = next;
  }
  return current;
}
