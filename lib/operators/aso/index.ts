import { FILE_RULES, INSTALLATION_RULES, RESOURCE_RULES } from './rules';
import type { Rule } from '../../engine/operator';
import { describeReleaseEvidence } from '../../model/names';
import type { Operator, SourceSubject } from '../operator';
import { CAPZ_GROUP, isCapzHost, readCapzHost } from './cluster/capz-hosts';
import { coverage } from './coverage';
import { belongsToAso, isAsoApi } from './cluster/detection';
import { OPERATOR_NAME } from './keys';
import { readLiveResource, readManifestResource } from '../../engine/read/read-resource';
import { survey } from './cluster/discover';
import { upgradeOf } from '../../engine/upgrade';

/** Its owners are the ones in Azure, which `lib/ownership/` follows, so it has no links of another sort. */
export const aso: Operator = {
  name: OPERATOR_NAME,
  title: 'ASO',
  releases: ({ releases }) => releases.map(({ version }) => version),

  kinds: ({ kinds }) => kinds,
  hasApi: (group, version, catalogue) => group === CAPZ_GROUP || isAsoApi(catalogue, group, version),
  hasKind: (kind, catalogue) =>
    isCapzHost(kind) ||
    ('labels' in kind
      ? belongsToAso(kind, catalogue)
      : kind.served.some((version) => isAsoApi(catalogue, kind.group, version))),
  readLive: (object, origin, catalogue) =>
    isCapzHost(origin)
      ? readCapzHost(object, origin, catalogue)
      : [readLiveResource(object, origin, catalogue)],
  readManifest: (object, { source, location }, catalogue) =>
    readManifestResource(object, source, location, catalogue),
  survey,

  upgradeOf(inventory, choice, catalogue) {
    const evidence = describeReleaseEvidence(choice.from, inventory.installation?.signs[0]);
    return { ...upgradeOf(inventory, choice, catalogue), evidence };
  },
  sourceRules: [
    ...FILE_RULES,
    ...INSTALLATION_RULES.map((rule): Rule<SourceSubject> => ({
      ...rule,
      check: ({ installationSubject }) => (installationSubject ? rule.check(installationSubject) : []),
    })),
  ],
  resourceRules: RESOURCE_RULES,
  coverage,
};
