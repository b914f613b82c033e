import type { ResourceContext, Rule } from '../../../engine/operator';
import type { Observation } from '../../../model/finding';
import { displayName } from '../../../model/names';
import { isAfter, type Upgrade } from '../../../model/release';
import { groupBy } from '../../../model/util/collections';
import { asObject } from '../../../model/util/json';
import { listSome } from '../../../model/util/words';
import { templateDetailsOf } from '../details';
import type { KeyRead } from '../go-template/evaluate';
import { OPERATOR_NAME, SINCE, TITLE } from '../keys';
import { missingKey, type Input, type MissingKey } from '../missing-keys';
import { describePlace, placeOfRead, type Place } from '../places';
import { renderingsOf, type Instance } from '../renderings';
import { expressionOf, safeFormOf } from '../safe-form';

const LINES_SHOWN = 10;

interface Failure extends MissingKey {
  read: KeyRead;
  place: Place;
}

function toInput(instance: Instance): Input {
  const labels = Object.keys(asObject(asObject(instance.document.metadata).labels));
  return { name: displayName(instance), labels, parameters: instance.details.parameters };
}

/** All reads of one key are one finding, for which a certain failure speaks. */
function observe(failures: [Failure, ...Failure[]], { target }: Upgrade): Observation {
  const { read, place, isCertain, why } = failures.find((failure) => failure.isCertain) ?? failures[0];
  const { needsStrictMode } = read;
  const lines = [...new Set(failures.map((failure) => String(failure.read.line)))];
  const when = needsStrictMode
    ? `under missingkey=error, which ${TITLE} probably sets from ${SINCE.strictKeys} (the release is unconfirmed)`
    : 'on every release';
  return {
    operator: OPERATOR_NAME,
    severity: isCertain && !(needsStrictMode && isAfter(SINCE.strictKeys, target)) ? 'blocker' : 'warning',
    release: needsStrictMode ? SINCE.strictKeys : null,
    until: null,
    impact: 'reconcile',
    path: place.path,
    message: `${expressionOf(read)}, at ${describePlace(place)}, ${isCertain ? 'fails' : 'may fail'} the render ${when}.`,
    evidence: `${why}.${lines.length > 1 ? ` It is read on lines ${listSome(lines, LINES_SHOWN)}.` : ''}`,
    remedy:
      `Provide the key, or write (${safeFormOf(read)}) in its place; piping the read to default does not help. ` +
      'After range, add | default list, since range refuses a string. ' +
      'That form yields an empty string where the key is absent, so see that no object is renamed or left out by it: the operator deletes what it stops rendering.',
  };
}

export const missingKeyRule: Rule<ResourceContext> = {
  id: 'missing-key',
  description: 'A template reads a key that is absent, or may be, which fails under `missingkey=error`.',
  check(context) {
    const { resource, inventory } = context;
    const details = templateDetailsOf(resource);
    if (details?.type !== 'template') return [];
    const { instancesOf, hasPatches } = renderingsOf(inventory);
    const inputs = instancesOf(resource).map(toInput);
    const failures = details.bodies.flatMap((body) =>
      body.reads.flatMap((read) => {
        const missing = missingKey({ ...read, isSure: read.isSure && !hasPatches }, details, inputs);
        return missing ? { ...missing, read, place: placeOfRead(body, read) } : [];
      }),
    );
    return [...groupBy(failures, ({ place }) => place.path).values()].map((alike) => observe(alike, context));
  },
};
