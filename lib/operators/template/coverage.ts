import { unknownKindGap } from '../../engine/coverage';
import type { OperatorContext } from '../../engine/operator';
import { kindKey } from '../../model/group-kind';
import type { Gap } from '../../model/inventory';
import { displayName, displayNameAndPlace } from '../../model/names';
import { resourcesFor } from '../../model/operators';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { unreadGap } from '../../model/unread-source';
import { groupBy } from '../../model/util/collections';
import type { Operator } from '../operator';
import { templateDetailsOf } from './details';
import { API_VERSION, GROUP, NEWEST_RELEASE, OPERATOR_NAME, TITLE } from './keys';
import { isTemplateOutOfScope } from './links';
import { describePlace } from './places';
import { isInstance } from './renderings';

type Doubt = [reason: Gap['reason'], message: string];

function releaseDoubts({ installed, target, inventory, kubeVersion }: OperatorContext): Doubt[] {
  const isCluster = inventory.type !== 'manifests';
  const doubts: (Doubt | false)[] = [
    isCluster &&
      installed === null && [
        'installed-unknown',
        `No image tag or chart label that could be read names its release. Give it with --from ${OPERATOR_NAME}@VERSION.`,
      ],
    isAfter(target, NEWEST_RELEASE) && [
      'no-schemas',
      `Nothing is known of ${target}; the newest known release is ${NEWEST_RELEASE}.`,
    ],
    installed !== null &&
      isAfter(installed, target) && [
        'downgrade',
        `${target} is below the installed ${installed}, and a downgrade cannot be checked.`,
      ],
    isCluster &&
      kubeVersion === null && [
        'unreadable',
        "The cluster's Kubernetes version could not be read. Give it with --kube-version.",
      ],
  ];
  return doubts.filter((doubt) => doubt !== false);
}

function objectDoubts(resource: Resource, { inventory, main: { catalogue } }: OperatorContext): Doubt[] {
  const { version, origin } = resource;
  const details = templateDetailsOf(resource);
  if (!details || details.type === 'listed') return [];
  const doubts = details.apiUses
    // In a file, an object in a Template's text is a resource with gaps of its own.
    .filter(({ line }) => origin === 'cluster' || line === null)
    .filter(
      ({ group, version, kind }) => kind !== null && !catalogue.kind({ group, kind })?.versions.has(version),
    )
    .map((use): Doubt => [
      'unknown-version',
      `The catalogue does not know the kind or API version that ${describePlace(use)} names.`,
    ]);
  if (version?.version !== API_VERSION)
    doubts.push([
      'unknown-version',
      `It was checked as ${API_VERSION}, the only version of its API that is known.`,
    ]);
  if (isInstance(resource) && isTemplateOutOfScope(resource, inventory))
    doubts.push(['unreadable', `Its Template was not read. Add -n ${resource.details.template.namespace}.`]);

  for (const { at, failure, computedApiLine: line } of details.type === 'template' ? details.bodies : []) {
    if (failure)
      doubts.push([
        'parse-error',
        `The template was not checked: at ${describePlace({ at, ...failure })}, ${failure.cause}.`,
      ]);
    // In a cluster, what it rendered is checked.
    if (line !== null && origin === 'manifest')
      doubts.push([
        'embedded-object',
        `The apiVersion at ${describePlace({ at, line })} is computed. Check the cluster, which has the result.`,
      ]);
  }
  return doubts;
}

/** In a cluster, what a chart rendered is checked. */
function chartGaps(resources: Resource[]): Gap[] {
  const charts = resources.flatMap((resource) => {
    const details = templateDetailsOf(resource);
    if (resource.origin !== 'manifest' || details?.type !== 'template' || !details.hasChart) return [];
    const { address = displayName(resource), name } = details.chart ?? {};
    return { address, use: `the chart ${name ? `${name} ` : ''}of ${displayName(resource)}` };
  });
  return [...groupBy(charts, ({ address }) => address)].map(([address, own]) =>
    unreadGap(
      address,
      own.map(({ use }) => use),
      'Check a cluster that has an instance of the Template.',
    ),
  );
}

export const coverage: Operator['coverage'] = (context) => {
  const { inventory, kubeVersion } = context;
  const about = (name: string, doubts: Doubt[]): Gap[] =>
    doubts.map(([reason, message]) => ({ reason, subject: name, message }));
  const objects = resourcesFor(inventory, OPERATOR_NAME).filter(({ group }) => group === GROUP);
  return {
    gaps: [
      ...about(TITLE, releaseDoubts(context)),
      ...chartGaps(objects),
      ...objects.flatMap((resource) =>
        templateDetailsOf(resource)?.type === 'listed'
          ? unknownKindGap(kindKey(resource))
          : about(displayNameAndPlace(resource), objectDoubts(resource, context)),
      ),
    ],
    notices:
      kubeVersion === null && inventory.type === 'manifests'
        ? [`Without --kube-version, the Kubernetes version that ${TITLE} needs is not checked.`]
        : [],
  };
};
