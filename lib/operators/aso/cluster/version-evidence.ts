import type { VersionEvidence } from '../../../model/installation';
import { parseRelease } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import { compareText, groupBy } from '../../../model/util/collections';
import { valuesAt } from '../../../model/util/field-path';
import { asText } from '../../../model/util/json';
import { count } from '../../../model/util/words';
import type { CrdIdentity } from '../../../sources/cluster/kinds';
import { LABELS } from '../keys';
import type { OperatorDeployment } from './types';

function tagOf(image: string | null): string | undefined {
  return /:([^:/]+)$/.exec(image?.split('@')[0] ?? '')?.[1];
}

function releaseIn(text = ''): string | null {
  const release = parseRelease(text);
  // A mirror's own tag, such as `2024.06`, names no release of ASO v2.
  return release?.startsWith('v2.') ? release : null;
}

export function imageRelease({ image }: OperatorDeployment): string | null {
  return releaseIn(tagOf(image));
}

export function deploymentRelease(operator: OperatorDeployment): string | null {
  return imageRelease(operator) ?? releaseIn(operator.labels[LABELS.version]);
}

function versionLabel({ labels }: CrdIdentity): string | undefined {
  return labels[LABELS.version] ?? labels[LABELS.earlyVersion];
}

export function crdRelease(crd: CrdIdentity): string | null {
  return releaseIn(versionLabel(crd));
}

type From = VersionEvidence['from'];

function evidenceIn(from: From, text: string | undefined, subject: string): VersionEvidence[] {
  const release = releaseIn(text);
  return release ? [{ from, release, subject }] : [];
}

function commonestFirst(from: From, labels: (string | null | undefined)[], noun: string): VersionEvidence[] {
  return [...groupBy(labels, (label) => parseRelease(label ?? '') ?? '')]
    .sort(
      ([leftRelease, left], [rightRelease, right]) =>
        right.length - left.length || compareText(leftRelease, rightRelease),
    )
    .flatMap(([release, members]) => evidenceIn(from, release, count(members.length, noun)));
}

/** What the cluster says of its release, the most trusted first. */
export function versionEvidenceOf(
  deployments: OperatorDeployment[],
  crds: CrdIdentity[],
  resources: Resource[],
): VersionEvidence[] {
  const versionEvidence = [
    ...deployments.flatMap(({ namespace, image, labels }) => [
      ...evidenceIn('image', tagOf(image), `the Deployment in ${namespace}`),
      ...evidenceIn('deployment-label', labels[LABELS.version], `the Deployment in ${namespace}`),
    ]),
    ...commonestFirst('crd-label', crds.map(versionLabel), 'CRD'),
  ];
  if (versionEvidence.length > 0) return versionEvidence;

  const labelPath = ['metadata', 'labels', LABELS.lastReconciled];
  const objectLabels = resources.map(({ document }) => asText(valuesAt(document, labelPath)[0]));
  return commonestFirst('object-label', objectLabels, 'object').slice(0, 1);
}
