import { defineRule } from '../../../engine/define-rule';
import { displayName } from '../../../model/names';
import { groupBy } from '../../../model/util/collections';
import { asObject } from '../../../model/util/json';
import { listSome } from '../../../model/util/words';
import { templateDetailsOf } from '../details';
import { SINCE } from '../keys';
import { missingKey, type Input } from '../missing-keys';
import { describePlace, placeOfRead } from '../places';
import { renderingsOf, type Instance } from '../renderings';
import { expressionOf, safeFormOf } from '../safe-form';

const LINES_SHOWN = 10;

function toInput(instance: Instance): Input {
  const labels = Object.keys(asObject(asObject(instance.document.metadata).labels));
  return { name: displayName(instance), labels, parameters: instance.details.parameters };
}

const evidence = '{why}. {lines}';
const caution = 'If the fix renames an object or leaves one out, the operator deletes it.';
const fix =
  'Provide the key, or write ({safeForm}) in its place; piping the read to default does not help. After range, add | default list, since range refuses a string. That form yields an empty string where the key is absent, so see that no object is renamed or left out by it: the operator deletes what it stops rendering.';

export const missingKeyRule = defineRule({
  id: 'missing-key',
  description: 'A template reads a key that is absent, or may be, which fails under `missingkey=error`.',
  severity: 'by release',
  impact: 'reconcile',
  isCacheable: true,
  messages: {
    always: {
      title: 'A missing key {fails} the render',
      shortFix: 'At {place}: provide the key, or write `({safeForm})`.',
      caution,
      problem: '{expression}, at {place}, {fails} the render on every release.',
      evidence,
      fix,
    },
    strict: {
      title: 'A missing key {fails} the render from {release}',
      shortFix: 'At {place}: provide the key, or write `({safeForm})`.',
      caution,
      problem:
        '{expression}, at {place}, {fails} the render under missingkey=error, which {title} probably sets from {release} (the release is unconfirmed).',
      evidence,
      fix,
    },
  },
  check({ resource, inventory }) {
    const details = templateDetailsOf(resource);
    if (details?.type !== 'template') return null;
    const { instancesOf, hasPatches } = renderingsOf(inventory);
    const inputs = instancesOf(resource).map(toInput);
    const failures = details.bodies.flatMap((body) =>
      body.reads.flatMap((read) => {
        const missing = missingKey({ ...read, isSure: read.isSure && !hasPatches }, details, inputs);
        return missing ? { ...missing, read, place: placeOfRead(body, read) } : [];
      }),
    );
    // All reads of one key are one finding, for which a certain failure speaks.
    return [...groupBy(failures, ({ place }) => place.path).values()].map((alike) => {
      const { read, place, isCertain, why } = alike.find((failure) => failure.isCertain) ?? alike[0];
      const lines = [...new Set(alike.map((failure) => String(failure.read.line)))];
      return {
        messageId: read.needsStrictMode ? 'strict' : 'always',
        severity: isCertain ? undefined : 'warning',
        release: read.needsStrictMode ? SINCE.strictKeys : null,
        path: place.path,
        values: {
          expression: expressionOf(read),
          place: describePlace(place),
          fails: isCertain ? 'fails' : 'may fail',
          why,
          lines: lines.length > 1 && `It is read on lines ${listSome(lines, LINES_SHOWN)}.`,
          safeForm: safeFormOf(read),
        },
      };
    });
  },
});
