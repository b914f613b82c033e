import type { Catalogue } from '../../../catalogue/catalogue';
import { defineRule } from '../../../engine/define-rule';
import type { ResourceContext } from '../../../engine/operator';
import { helmCautions } from '../../../engine/rules/support/helm';
import { covers, isAfter } from '../../../model/release';
import { remember } from '../../../model/util/collections';

/** The groups that get new names in each release whose schemas are not known. */
const announcedTwins = remember(({ notes, hasSchemas }: Catalogue) =>
  Object.entries(notes.equivalents).filter(([release]) => !hasSchemas(release)),
);

/** The release from which the target serves `twin`. */
function twinSince(twin: string, { resource, catalogue, target }: ResourceContext): string | undefined {
  const served = catalogue.kind(resource)?.versions.get(twin)?.served;
  if (served) return covers(served, target) ? served.from : undefined;
  return announcedTwins(catalogue).find(
    ([release, groups]) => groups.includes(resource.group) && !isAfter(release, target),
  )?.[0];
}

export const versionDeprecated = defineRule({
  id: 'version-deprecated',
  description: 'The target serves a `v1api` version under a `v<date>` name too, and the old names are to go.',
  severity: 'info',
  path: 'apiVersion',
  isCacheable: true,
  example: { before: 'apiVersion: GROUP/v1api20230101', after: 'apiVersion: GROUP/v20230101' },
  messages: {
    v1api: {
      problem: 'ASO plans to remove the API versions that start with v1api, and has set no date.',
      evidence: 'Its API version is {version}; from {since}, {twin} is the same API.',
      fix: 'Nothing is due yet. {caution} Once the operator serves the new name, drop "1api" from apiVersion at the next edit. {hint}',
    },
  },
  check(context) {
    const { resource, catalogue } = context;
    const written = catalogue.kind(resource)?.versions.get(resource.version?.version ?? '');
    if (!written?.name.startsWith('v1api') || written.served.until !== null) return null;
    const twin = written.name.replace('v1api', 'v');
    const since = twinSince(twin, context);
    return (
      since !== undefined && {
        messageId: 'v1api',
        window: { from: since, before: null },
        values: { version: written.name, since, twin, ...helmCautions(context) },
      }
    );
  },
});
