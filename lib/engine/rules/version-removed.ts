import { isStored } from '../../model/predicates';
import { moveToAnotherVersion } from './support/fixes';
import { causedBy, defineValidationRule, type InvalidField } from './support/validation-rule';

function consequence({ resource, path }: InvalidField): string {
  if (!isStored(resource)) return 'the manifest no longer applies';
  return path === 'apiVersion'
    ? 'ASO goes on reconciling under the v1api name, but the next apply fails'
    : 'ASO can then neither update nor delete the resource';
}

export const versionRemoved = defineValidationRule({
  id: 'version-removed',
  description: 'A release stops serving the API version that the author wrote.',
  appliesTo: causedBy('version'),
  explain: (invalid) => ({
    message: `${invalid.error.from} removes API version ${invalid.error.version}: ${consequence(invalid)}.`,
    remedy: moveToAnotherVersion(invalid),
  }),
});
