import { schemaGaps } from '../../engine/coverage';
import type { OperatorContext } from '../../engine/operator';
import { crdName } from '../../model/group-kind';
import type { InstalledSchemas } from '../../model/installation';
import type { Gap } from '../../model/inventory';
import { count, listSome } from '../../model/util/words';
import type { Operator } from '../operator';
import { DEPLOYMENTS } from './cluster/deployment';
import { installationOf } from './installation';

const CRDS_SHOWN = 5;

/** Labels on CRDs outlive the operator that wrote them, so only the user can vouch for the release instead. */
function operatorNotFoundGaps({ installed, asked: { from } }: OperatorContext): Gap[] {
  // An unknown release is reported on its own.
  if (from !== undefined || installed === null) return [];
  const message = `No Deployment of ASO was found, and only labels say that ${installed} is installed. If the operator runs elsewhere, name its release: --from ${installed}`;
  return [{ reason: 'operator-not-found', subject: 'Azure Service Operator', message }];
}

function schemasNotice({ release, isWhole, kinds }: InstalledSchemas): string {
  return isWhole
    ? `The schemas of ${release} were read from the cluster's CRDs.`
    : `These CRDs differ from upstream's ${release}, as a fork's do: ${listSome(kinds.map(crdName), CRDS_SHOWN)}. ${release} is taken to be this fork, and later releases to be upstream's, which drop what only the fork has.`;
}

export const coverage: Operator['coverage'] = (context, doubtful) => {
  const { inventory } = context;
  const installation = installationOf(inventory);
  const couldBeHidden = inventory.gaps.some(
    ({ reason, subject }) => reason === 'restricted' || subject === DEPLOYMENTS,
  );
  const lacksOperator = installation?.operators.length === 0 && !couldBeHidden;
  return {
    gaps: [...(lacksOperator ? operatorNotFoundGaps(context) : []), ...schemaGaps(context, doubtful)],
    notices: [
      ...(lacksOperator
        ? ['No Deployment of the operator was found, so its flags and settings are not covered.']
        : []),
      ...(installation?.unseenDeployers
        ? [
            `Could not read ${count(installation.unseenDeployers, 'Flux or Argo CD object')} here, so whether a fix in Git would be deployed is not covered.`,
          ]
        : []),
      ...(installation?.schemas ? [schemasNotice(installation.schemas)] : []),
    ],
  };
};
