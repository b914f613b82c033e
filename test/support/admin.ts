import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import type { Crd } from './crds';
import { catalogue, operatorDeployment, type Manifest } from './fixtures';
import { eventually } from './loopback';

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const API_SERVICES = '/apis/apiregistration.k8s.io/v1/apiservices';
const REVIEWS = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
const RBAC = 'rbac.authorization.k8s.io';

function collectionOf({ apiVersion, kind, metadata }: Manifest) {
  const plural =
    catalogue.kind({ group: apiVersion.split('/')[0], kind })?.plural ?? `${kind.toLowerCase()}s`;
  const namespace = metadata.namespace ? `/namespaces/${metadata.namespace}` : '';
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace}/${plural}`;
}

export type Admin = ReturnType<typeof createAdmin>;

/** Sets a cluster up. It shares no code with the product's client. */
export function createAdmin(server: string, ca: string) {
  // It drops an idle connection well before the API server does, after 90 seconds.
  const agent = new https.Agent({ ca, keepAlive: true, maxSockets: 8, timeout: 30_000 });

  async function request(method: string, path: string, body?: object) {
    const patchType = Array.isArray(body) ? 'application/json-patch+json' : 'application/merge-patch+json';
    const type = method === 'PATCH' ? patchType : 'application/json';
    const headers = { Authorization: 'Bearer admin-token', 'Content-Type': type };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      https
        .request(`${server}${path}`, { method, agent, headers }, resolve)
        .on('error', reject)
        .end(JSON.stringify(body)),
    );
    const answer = await text(response);
    if (response.statusCode! >= 300) throw new Error(`${method} ${path}: ${response.statusCode} ${answer}`);
    return answer.startsWith('{') ? JSON.parse(answer) : answer;
  }

  const create = (object: Manifest) =>
    request('POST', `${collectionOf(object)}?fieldValidation=Strict&fieldManager=test`, object);
  const pathOf = (object: Manifest) => `${collectionOf(object)}/${object.metadata.name}`;

  async function untilServed({ spec: { group, names, versions } }: Crd) {
    const { name } = versions.find(({ storage }) => storage)!;
    await eventually(() => request('GET', `/apis/${group}/${name}/${names.plural}`));
    // Discovery follows on its own.
    await eventually(async () => {
      const { resources } = await request('GET', `/apis/${group}/${name}`);
      if (!resources.some((resource: { name: string }) => resource.name === names.plural))
        throw new Error(`${names.plural} is not discovered yet`);
    });
  }

  /** The API server authorizes from a cache, which a new binding reaches a moment later. */
  async function untilAllowed(user: string, resourceAttributes: object) {
    await eventually(async () => {
      const { status } = await request('POST', REVIEWS, { spec: { user, resourceAttributes } });
      if (!status.allowed) throw new Error(`${user} is not allowed yet`);
    });
  }

  return {
    request,
    create,
    pathOf,
    remove: (object: Manifest) => request('DELETE', pathOf(object)),
    createNamespace: (name: string) => create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }),
    async setStatus(object: Manifest, status: object) {
      await request('PATCH', `${pathOf(object)}/status`, { status });
    },
    /** Its image names no release, so the CRDs' labels do. */
    installOperator: () => create(operatorDeployment('default', 'aso@sha256:0123')),
    async installCrds(crds: Crd[]) {
      for (const crd of crds) await request('POST', CRDS, crd);
      await Promise.all(crds.map(untilServed));
    },
    /** As the operator does it: the whole spec is replaced. */
    async replaceCrd(crd: Crd) {
      const patch = [
        { op: 'add', path: '/metadata/labels', value: crd.metadata.labels ?? {} },
        { op: 'replace', path: '/spec', value: crd.spec },
      ];
      await request('PATCH', `${CRDS}/${crd.metadata.name}`, patch);
      await untilServed(crd);
    },
    async updateCrd({ metadata, spec }: Crd) {
      await request('PATCH', `${CRDS}/${metadata.name}`, { metadata, spec });
    },
    /** Until the API server neither lists nor serves any. */
    untilNoCrds: () =>
      eventually(async () => {
        const managed = encodeURIComponent('kube-aggregator.kubernetes.io/automanaged=true');
        for (const list of [CRDS, `${API_SERVICES}?labelSelector=${managed}`])
          if ((await request('GET', list)).items.length > 0) throw new Error(`${list} is not empty yet`);
      }),
    /** Lets a user get and list, or use the verbs given, in one namespace or in all. */
    async grant(
      user: string,
      rules: { apiGroups: string[]; resources: string[] }[],
      namespace?: string,
      verbs = ['get', 'list'],
    ) {
      const kind = namespace ? 'Role' : 'ClusterRole';
      const shared = { apiVersion: `${RBAC}/v1`, metadata: { name: user, namespace } };
      await create({ ...shared, kind, rules: rules.map((rule) => ({ ...rule, verbs })) });
      await create({
        ...shared,
        kind: `${kind}Binding`,
        roleRef: { apiGroup: RBAC, kind, name: user },
        subjects: [{ apiGroup: RBAC, kind: 'User', name: user }],
      });
      const [{ apiGroups, resources }] = rules;
      await untilAllowed(user, { group: apiGroups[0], resource: resources[0], verb: verbs[0], namespace });
    },
  };
}
