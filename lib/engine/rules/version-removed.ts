import { isStored } from './support/evidence';
import { causedBy, defineRejectionRule, type Rejected } from './support/validation-rule';
import { moveToAnotherVersion } from './support/fixes';

function consequence({ resource, path }: Rejected): string {
  if (!isStored(resource)) return 'the manifest no longer applies';
  return path === 'apiVersion'
    ? 'ASO goes on reconciling under the v1api name, but the next apply fails'
    : 'ASO can then neither update nor delete the resource';
}

export const versionRemoved = defineRejectionRule({
  id: 'version-removed',
  description: 'A release stops serving the API version that the author wrote.',
  appliesTo: causedBy('version'),
  explain: (rejected) => ({
    message: `${rejected.rejection.from} removes API version ${rejected.rejection.version}: ${consequence(rejected)}.`,
    remedy: moveToAnotherVersion(rejected),
  }),
});
