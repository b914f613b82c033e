import type { Catalogue } from '../../catalogue/catalogue';
import { parseRelease } from '../../catalogue/release';
import type { Gap, ReleaseSign, Resource } from '../../inventory/types';
import { compareText, groupBy } from '../../shared/collections';
import { valuesAt } from '../../shared/field-path';
import { asText } from '../../shared/json';
import { count } from '../../shared/words';
import { LABELS, WEBHOOK_SERVICE } from './keys';
import { isDatedVersion } from './versions';

export type Labels = Record<string, string>;

export interface CrdIdentity {
  labels: Labels;
  webhookService: { name: string; namespace: string } | null;
}

export interface OperatorDeployment {
  namespace: string;
  image: string | null;
  labels: Labels;
}

export const NOT_INSTALLED: Gap = {
  reason: 'not-installed',
  subject: 'Azure Service Operator',
  message:
    'Azure Service Operator v2 is not installed here: the cluster has none of its CRDs. Is this the right context?',
};

/** The group's suffix proves nothing: other projects use `azure.com` too. */
export function isAsoCrd({ labels, webhookService }: CrdIdentity): boolean {
  return (
    labels[LABELS.name] === 'azure-service-operator' ||
    LABELS.earlyVersion in labels ||
    webhookService?.name === WEBHOOK_SERVICE
  );
}

/** For when there is no CRD to ask. A group that the catalogue lacks gives itself away by ASO's dated version names. */
export function isAsoApi(catalogue: Catalogue, group: string, version: string): boolean {
  return catalogue.hasGroup(group.toLowerCase()) || (group.includes('.azure.') && isDatedVersion(version));
}

function tagOf(image: string): string {
  const [reference = ''] = image.split('@');
  return /:([^:/]+)$/.exec(reference)?.[1] ?? '';
}

function sign(from: ReleaseSign['from'], text: string | undefined, subject: string): ReleaseSign[] {
  const release = parseRelease(text ?? '');
  // A mirror's own tag, such as `2024.06`, names no release of ASO v2.
  return release?.startsWith('v2.') ? [{ from, release, subject }] : [];
}

function commonestFirst(
  from: ReleaseSign['from'],
  labels: (string | null | undefined)[],
  noun: string,
): ReleaseSign[] {
  return [...groupBy(labels, (label) => parseRelease(label ?? '') ?? '')]
    .sort(
      ([leftRelease, left], [rightRelease, right]) =>
        right.length - left.length || compareText(leftRelease, rightRelease),
    )
    .flatMap(([release, members]) => sign(from, release, count(members.length, noun)));
}

/** What the cluster says of its release, the most trusted first. */
export function releaseSigns(
  deployments: OperatorDeployment[],
  crds: CrdIdentity[],
  resources: Resource[],
): ReleaseSign[] {
  // Of several tenants, the one that serves the webhook owns the CRDs.
  const webhookNamespaces = new Set(crds.map((crd) => crd.webhookService?.namespace));
  const ownsCrds = ({ namespace }: OperatorDeployment): number => Number(webhookNamespaces.has(namespace));
  const crdLabels = crds.map(({ labels }) => labels[LABELS.version] ?? labels[LABELS.earlyVersion]);

  const signs = [
    ...deployments
      .toSorted((left, right) => ownsCrds(right) - ownsCrds(left))
      .flatMap(({ namespace, image, labels }) => [
        ...sign('image', tagOf(image ?? ''), `the Deployment in ${namespace}`),
        ...sign('deployment-label', labels[LABELS.version], `the Deployment in ${namespace}`),
      ]),
    ...commonestFirst('crd-label', crdLabels, 'CRD'),
  ];
  if (signs.length > 0) return signs;

  const labelPath = ['metadata', 'labels', LABELS.lastReconciled];
  const objectLabels = resources.map(({ document }) => asText(valuesAt(document, labelPath)[0]));
  return commonestFirst('object-label', objectLabels, 'object').slice(0, 1);
}
