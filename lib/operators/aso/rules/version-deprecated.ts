import type { ResourceContext, Rule } from '../../../engine/operator';
import { withHelmCaution } from '../../../engine/rules/support/helm';
import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { covers, isAfter } from '../../../model/release';

/** The release from which the target serves `twin`. */
function twinSince(twin: string, { resource, catalogue, target }: ResourceContext): string | undefined {
  const served = catalogue.kind(resource)?.versions.get(twin)?.served;
  if (served) return covers(served, target) ? served.from : undefined;
  return Object.entries(catalogue.notes.equivalents).find(
    ([release, groups]) =>
      groups.includes(resource.group) && !catalogue.hasSchemas(release) && !isAfter(release, target),
  )?.[0];
}

export const versionDeprecated: Rule = {
  id: 'version-deprecated',
  description: 'The target serves a `v1api` version under a `v<date>` name too, and the old names are to go.',
  check(subject) {
    const { resource, catalogue } = subject;
    const written = catalogue.kind(resource)?.versions.get(resource.version?.version ?? '');
    if (!written?.name.startsWith('v1api') || written.served.until !== null) return [];
    const twin = written.name.replace('v1api', 'v');
    const since = twinSince(twin, subject);
    if (!since) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'info',
        path: 'apiVersion',
        message: 'Upstream plans to remove the v1api names, and has set no date.',
        evidence: `Written at ${written.name}; from ${since}, ${twin} is the same API.`,
        remedy: `Nothing is due yet. ${withHelmCaution(resource, 'Once the operator serves the new name, drop "1api" from apiVersion at the next edit.')}`,
      },
    ];
  },
};
