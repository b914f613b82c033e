import type { ResourceContext, Rule } from '../../../engine/operator';
import { withHelmCaution } from '../../../engine/rules/support/helm';
import { UNTIED_TO_A_RELEASE, type Observation } from '../../../model/finding';

const SHARED = { ...UNTIED_TO_A_RELEASE, path: 'apiVersion' };
const MOVE = 'Move to a stable API version where the manifest is kept, and apply it in place.';

function check({ resource, catalogue }: ResourceContext): Observation[] {
  const version = resource.version?.version;
  if (!version || !catalogue.kind(resource)) return [];
  const evidence = `Written at ${version}.`;

  const retirement = catalogue.notes.retirements.find(
    ({ group, kinds, versions }) =>
      group === resource.group && kinds.includes(resource.kind) && (versions?.includes(version) ?? true),
  );
  if (retirement) {
    const { subject, date, versions, link } = retirement;
    return [
      {
        ...SHARED,
        severity: 'warning',
        message: `Azure's retirement date for ${subject} is ${date}, whichever release of ASO runs.`,
        evidence,
        remedy: versions
          ? withHelmCaution(resource, MOVE)
          : 'Move the workload and its data to another service by then.',
        note: { documented: true, summary: null, link },
      },
    ];
  }
  if (resource.health?.reason === 'NoRegisteredProviderFound') {
    const message =
      'Azure does not accept this API version: it may be retired, or not offered in this region.';
    return [
      {
        ...SHARED,
        severity: 'warning',
        message,
        evidence: `${evidence} Ready has the reason NoRegisteredProviderFound.`,
        remedy: withHelmCaution(resource, MOVE),
      },
    ];
  }
  // A preview that ASO removes has a finding already.
  if (
    !version.includes('preview') ||
    resource.validationErrors.some(({ problem, acceptedBefore }) => problem === 'version' && acceptedBefore)
  )
    return [];
  const message = 'It uses a preview API, which Azure can retire with no upgrade involved.';
  return [
    {
      ...SHARED,
      severity: 'info',
      message,
      evidence,
      remedy: withHelmCaution(resource, 'Prefer a stable API version, where one has what you need.'),
    },
  ];
}

export const azureRetirement: Rule = {
  id: 'azure-retirement',
  description:
    'Azure retires the API or the service, already refuses the API, or offers it only as a preview.',
  check,
};
