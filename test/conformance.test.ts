import { describe, expect, it } from 'vitest';
import { checkJson } from './support/command';
import { conformanceCases, hasReferenceData } from './support/upstream';

describe.skipIf(!hasReferenceData)(
  "a manifest's verdict agrees with a real API server's",
  { tags: 'sweep' },
  () => {
    const cases = conformanceCases();

    it('in all the cases', () => {
      expect([cases.length, cases.filter(({ rejected }) => rejected).length]).toEqual([302, 193]);
    });

    it.each(cases)(
      '$manifest.metadata.name: $manifest.kind, $from to $to',
      async ({ from, to, rejected, server, manifest }) => {
        for (const upgrade of [
          ['--from', from, '--target', to],
          ['--target', to],
        ]) {
          const { code, report } = await checkJson(['-', ...upgrade], JSON.stringify(manifest));
          expect(code).toBe(rejected ? 3 : 0);

          const blockers = report.findings.filter(({ severity }) => severity === 'blocker');
          expect(blockers.filter(({ release }) => release !== to)).toEqual([]);
          const agreesOnCause = blockers.some(({ path }) =>
            server?.includes(path === 'apiVersion' ? 'not served' : path!),
          );
          expect(agreesOnCause).toBe(rejected);
        }
      },
    );
  },
);
