import { isRefusal, unreadGap } from '../../sources/cluster/api-error';
import { gravestError, searchDeployments } from '../../sources/cluster/deployments';
import { readKubeVersion } from '../../sources/cluster/kube-version';
import type { Operator } from '../operator';
import { describeInstallation, readDeployment } from './deployment';
import { CHART, DEPLOYMENT_NAME, OPERATOR_NAME, TITLE, USUAL_NAMESPACES } from './keys';

// A Helm release of another name keeps the labels, and a Kustomize build keeps the name.
const SELECTORS: Record<string, string>[] = [
  { labelSelector: `app.kubernetes.io/name=${CHART},control-plane=controller-manager` },
  { fieldSelector: `metadata.name=${DEPLOYMENT_NAME}` },
];

export const discover: Operator['discover'] = async ({ client, kinds, namespaces, readObjects }) => {
  if (kinds.length === 0) return {};
  const likely = [...USUAL_NAMESPACES, ...(namespaces ?? [])];
  const [{ resources, unread, gaps }, kubernetes, searches] = await Promise.all([
    readObjects(),
    readKubeVersion(client),
    Promise.all(
      SELECTORS.map((query) => searchDeployments(client, { query, toRow: readDeployment }, likely)),
    ),
  ]);
  const deployments = searches.flatMap(({ rows }) => rows);
  const error = gravestError(searches);
  const isUnseen = error && (deployments.length === 0 || !isRefusal(error));
  return {
    resources,
    unread,
    ...(kubernetes.version && { kubeVersion: kubernetes.version }),
    installations: { [OPERATOR_NAME]: describeInstallation(deployments) },
    gaps: [
      ...gaps,
      ...kubernetes.gaps,
      ...(isUnseen ? [unreadGap(error, 'deployments.apps', `The image of ${TITLE} was not checked`)] : []),
    ],
  };
};
