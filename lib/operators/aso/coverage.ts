import type { InstalledSchemas } from '../../catalogue/installed-release';
import type { Upgrade } from '../../engine/operator';
import { mayCross } from '../../engine/rules/support/timing';
import { displayName } from '../../model/names';
import type { Gap, Inventory, Resource } from '../../model/inventory';
import type { Choice } from '../../model/options';
import { listSome } from '../../model/util/words';
import type { Operator } from '../operator';
import { unjudgedGap } from '../../engine/coverage';
import { DEPLOYMENTS } from './cluster/deployment';
import { unknownStoredVersionGaps } from './stored-versions';
import { upgradeGaps } from '../../engine/upgrade';
import { crdName } from '../../catalogue/versions';

const CRDS_SHOWN = 5;

function unverifiedGaps(resource: Resource, upgrade: Upgrade): Gap[] {
  return resource.unverifiedFields
    .filter(({ release }) => mayCross(release, upgrade))
    .map(({ path, release }) => ({
      reason: 'field-unverified',
      subject: displayName(resource),
      message: `${release} changes ${path}, and the stored object does not show whether that is set. Check the manifest instead.`,
    }));
}

/** Labels on CRDs outlive the operator that wrote them, so only the user can vouch for the release instead. */
function operatorNotFoundGaps({ gaps }: Inventory, { installed }: Upgrade, { from }: Choice): Gap[] {
  // Each of these has a gap of its own.
  const isExplained = installed === null || gaps.some(({ subject }) => subject === DEPLOYMENTS);
  if (from !== undefined || isExplained) return [];
  const message = `No Deployment of ASO was found, and only labels say that ${installed} is installed. If the operator runs elsewhere, name its release: --from ${installed}`;
  return [{ reason: 'operator-not-found', subject: 'Azure Service Operator', message }];
}

function schemasNotice({ release, isWhole, kinds }: InstalledSchemas): string {
  return isWhole
    ? `The schemas of ${release} were read from the cluster's CRDs.`
    : `These CRDs differ from upstream's ${release}, as a fork's do: ${listSome(kinds.map(crdName), CRDS_SHOWN)}. ${release} is taken to be this fork, and later releases to be upstream's, which drop what only the fork has.`;
}

export const coverage: Operator['coverage'] = ({ inventory, catalogue, own }, doubtful, choice) => {
  const { installation } = inventory;
  const lacksOperator =
    installation?.operators.length === 0 && !inventory.gaps.some(({ reason }) => reason === 'restricted');
  return {
    gaps: [
      ...(lacksOperator ? operatorNotFoundGaps(inventory, own, choice) : []),
      ...upgradeGaps(inventory, own, catalogue),
      ...(installation ? unknownStoredVersionGaps(installation, catalogue) : []),
      ...doubtful
        .filter(({ facts }) => !facts)
        .flatMap((resource) => unjudgedGap(resource, catalogue) ?? unverifiedGaps(resource, own)),
    ],
    notices: [
      ...(lacksOperator
        ? ['No Deployment of the operator was found, so its flags and settings are not covered.']
        : []),
      ...(installation?.schemas ? [schemasNotice(installation.schemas)] : []),
    ],
  };
};
