import type { ResourceContext } from '../../../engine/operator';
import { helmCautions } from '../../../engine/rules/support/helm';
import type { Finding } from '../../../model/finding';

/** The mistakes that destroy data, for the plan's overview. The steps say the same in full. */
export const DANGERS = {
  deletion:
    "Deleting an object without skip on it and all that it owns, as upstream's steps do, deletes Azure resources.",
  crd: 'Deleting a CRD, or editing its status, loses its objects.',
  helm: 'Helm 4.0.0 to 4.1.0 delete an object whose apiVersion changes, and so its Azure resource.',
  template: 'What a Template stops rendering is deleted, in Azure too.',
  renaming:
    'A new azureName is a new, empty Azure resource, and removing the old object deletes the old one.',
};

const OF_RULES: Partial<Record<string, string>> = {
  'owner-reference-outdated': 'Editing ownerReferences by hand can delete the object, in Azure too.',
  'shared-resource': 'Deleting one claim on a shared Azure resource deletes it for all.',
  'orphan-ignored': 'Already today, deleting a TemplateInstance deletes even Azure resources marked Orphan.',
  'missing-key': DANGERS.template,
  'stored-version-removed': DANGERS.crd,
};

type Subject = Pick<ResourceContext, 'resource' | 'operator'>;

export function dangersOfMove(subject: Subject, isRendered: boolean): string[] {
  const { caution, hint } = helmCautions(subject);
  return [...(caution || hint ? [DANGERS.helm] : []), ...(isRendered ? [DANGERS.template] : [])];
}

export function dangersOfFinding(
  { rule, path, values, fixIn, replacement }: Finding,
  subject: Subject | null,
): string[] {
  const own = OF_RULES[rule];
  if (own) return [own];
  return [
    ...(values ? [DANGERS.deletion] : []),
    ...(path === 'spec.azureName' ? [DANGERS.renaming] : []),
    ...(replacement && subject ? dangersOfMove(subject, false) : []),
    ...(fixIn || (subject && subject.resource.operator !== subject.operator.name && replacement)
      ? [DANGERS.template]
      : []),
  ];
}
