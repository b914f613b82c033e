import { defineRule } from '../../../engine/define-rule';
import { helmCautions } from '../../../engine/rules/support/helm';

const problem = "Azure's retirement date for {name} is {date}, whichever release of ASO runs.";
const evidence = 'Its API version is {version}.';
const MOVE =
  '{caution} Move to a stable API version where the manifest is kept, and apply it in place. {hint}';

export const azureRetirement = defineRule({
  id: 'azure-retirement',
  description:
    'Azure retires the API or the service, already refuses the API, or offers it only as a preview.',
  path: 'apiVersion',
  isCacheable: true,
  messages: {
    apiRetires: { title: '{name} retires on {date}', problem, evidence, fix: MOVE },
    serviceRetires: {
      title: '{name} retires on {date}',
      problem,
      evidence,
      fix: 'Move the workload and its data to another service by then.',
    },
    refused: {
      problem: 'Azure does not accept this API version: it may be retired, or not offered in this region.',
      evidence: `${evidence} Ready has the reason NoRegisteredProviderFound.`,
      fix: MOVE,
    },
    preview: {
      severity: 'info',
      problem: 'It uses a preview API, which Azure can retire with no upgrade involved.',
      evidence,
      fix: '{caution} Prefer a stable API version, where one has what you need. {hint}',
    },
  },
  check(context) {
    const { resource, catalogue } = context;
    const version = resource.version?.version;
    if (!version || !catalogue.kind(resource)) return null;

    const retirement = catalogue.notes.retirements.find(
      ({ group, kinds, versions }) =>
        group === resource.group && kinds.includes(resource.kind) && (versions?.includes(version) ?? true),
    );
    if (retirement) {
      const { subject: name, date, versions, link } = retirement;
      const note = { documented: true, summary: null, link };
      return {
        messageId: versions ? 'apiRetires' : 'serviceRetires',
        note,
        values: { name, date, version, ...helmCautions(context) },
      };
    }
    const isRefused = resource.health?.reason === 'NoRegisteredProviderFound';
    // A preview that ASO removes has a finding already.
    const isPreview =
      version.includes('preview') &&
      !resource.validationErrors.some(
        ({ problem, acceptedBefore }) => problem === 'version' && acceptedBefore,
      );
    return (
      (isRefused || isPreview) && {
        messageId: isRefused ? 'refused' : 'preview',
        values: { version, ...helmCautions(context) },
      }
    );
  },
});
