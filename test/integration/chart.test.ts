import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { OPERATOR_NAMESPACE } from '../support/clusters';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { crdOf, rebuiltCrd } from '../support/crds';
import { operatorDeployment, resourceGroup, storageAccount } from '../support/fixtures';
import { HELM, helm, render } from '../support/helm';
import { serveInstalled } from '../support/installed-serve';
import { kubeconfigText } from '../support/kubeconfig';
import { freePort } from '../support/loopback';
import { installPackage } from '../support/package';
import { environmentOf, mountPod, type PodSpec } from '../support/pod';

if (!HELM) console.warn('The chart is not tested: helm is not on PATH, and conda-forge could not supply it.');

const NAMESPACE = 'tools';
const WAIVER = { rule: 'version-removed', reason: 'Retired first.', expires: '2999-01-01' };
const PEERS = [{ namespaceSelector: { matchLabels: { team: 'edge' } } }];

const NONE = { image: { repository: 'registry.example/aso-ready' }, auth: { mode: 'none' } };
const PROXY = { ...NONE, auth: { mode: 'proxy', existingSecret: 'sign-in' } };
const OIDC = {
  ...NONE,
  publicUrl: 'https://aso.example:8443',
  auth: { ...PROXY.auth, mode: 'oidc', oidc: { issuer: 'https://issuer.example', clientId: 'aso' } },
};
const PARTS = {
  Ingress: { publicUrl: OIDC.publicUrl, ingress: { enabled: true, className: 'nginx', tlsSecret: 'tls' } },
  NetworkPolicy: {
    networkPolicy: { enabled: true, from: PEERS, metricsFrom: PEERS, egress: [{ to: PEERS }] },
  },
  ServiceMonitor: { metrics: { enabled: true, serviceMonitor: { enabled: true, labels: { release: 'p' } } } },
  PodDisruptionBudget: { replicas: 2, podDisruptionBudget: { enabled: true } },
  ConfigMap: { waivers: [WAIVER] },
};
const EVERYTHING = Object.assign({}, OIDC, ...Object.values(PARTS), {
  image: { ...NONE.image, digest: `sha256:${'0'.repeat(64)}`, pullSecrets: ['pull'] },
  extraGroups: ['fork.azure.com'],
  extraEnv: [{ name: 'NODE_EXTRA_CA_CERTS', value: '/ca/ca.crt' }],
  extraVolumes: [{ name: 'ca', configMap: { name: 'ca' } }],
  extraVolumeMounts: [{ name: 'ca', mountPath: '/ca' }],
  podLabels: { team: 'a' },
  podAnnotations: { team: 'a' },
  nodeSelector: { pool: 'system' },
  tolerations: [{ operator: 'Exists' }],
});

const heapOf = (mebibytes: number) => `--max-old-space-size=${mebibytes} --max-semi-space-size=16`;
const specOf = (kind: string, values: object) => render(values).find((object) => object.kind === kind)?.spec;
const podOf = (values: object) =>
  (specOf('Deployment', values) as { template: { spec: PodSpec } }).template.spec;

describe.skipIf(!HELM)('rendering the chart', () => {
  it.each([
    ['the defaults', {}],
    ['every part', EVERYTHING],
  ])('passes helm lint with %s', (_, values) => {
    const { status, stdout } = helm(['lint'], values);
    expect(status, stdout).toBe(0);
  });

  it.each([
    [{ auth: {} }, /Choose auth.mode/],
    [{ auth: { mode: 'basic' } }, /auth.mode/],
    [{ image: {} }, /image.repository/],
    [{ auth: { mode: 'proxy' } }, /needs auth.existingSecret/],
    [{ ...OIDC, publicUrl: '' }, /needs publicUrl/],
    [{ ...OIDC, auth: { ...OIDC.auth, oidc: {} } }, /needs auth.oidc.issuer/],
    [{ auth: { ...OIDC.auth, oidc: { clientSecret: 'inline' } } }, /clientSecret/],
    [{ auth: { ...PROXY.auth, auditorGroups: ['a,b'] } }, /auditorGroups/],
    [{ auth: { mode: 'none', auditorGroups: ['a'] } }, /restricts nothing/],
    [{ publicUrl: 'https://aso.example/path?query' }, /publicUrl/],
    [{ publicUrl: 'https://aso.example/a/..' }, /publicUrl/],
    [{ httpRoute: { enabled: true } }, /needs publicUrl/],
    [{ ...OIDC, httpRoute: { enabled: true } }, /needs httpRoute.parentRefs/],
    [{ ingress: { enabled: true } }, /needs publicUrl/],
    [{ metrics: { serviceMonitor: { enabled: true } } }, /needs metrics.enabled/],
    [{ extraGroups: [''] }, /extraGroups/],
    [{ extraGroups: ['*'] }, /extraGroups/],
    [{ extraGroups: ['*.azure.com'] }, /extraGroups/],
    [{ extraEnv: [{ name: 'ASO_READY_AUTH', value: 'none' }] }, /cannot set ASO_READY_AUTH/],
    [{ target: 2.2 }, /target/],
    [{ from: '2.14,' }, /from/],
    [{ waivers: [{ rule: 'version-removed' }] }, /waivers/],
    [{ podSecurityContext: { runAsUser: 0 } }, /runAsUser/],
    [{ replica: 2 }, /replica/],
  ])('refuses %j', (values, cause) => {
    expect(() => render({ ...NONE, ...values })).toThrow(cause);
  });

  it.each(['', '*', null])('refuses the group %j even without the schema', (group) => {
    const { status, stderr } = helm(['template', '--skip-schema-validation'], {
      ...NONE,
      extraGroups: [group],
    });
    expect(status).toBe(1);
    // Before 3.16, Helm cannot skip it.
    expect(stderr).toMatch(/would grant Secrets|unknown flag/);
  });

  it('has no optional part, and no Secret, unless asked', () => {
    expect(
      render(OIDC)
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(['ClusterRole', 'ClusterRoleBinding', 'Deployment', 'Service', 'ServiceAccount']);
  });

  it.each([
    ['', '/'],
    ['/', '/'],
    ['/tools/aso/', '/tools/aso'],
  ])('routes the path "%s" as %s', (given, routed) => {
    const parentRefs = [{ name: 'public', namespace: 'gateways' }];
    const values = {
      ...OIDC,
      ...PARTS.Ingress,
      publicUrl: OIDC.publicUrl + given,
      httpRoute: { enabled: true, parentRefs },
    };
    const objects = render(values);
    const find = (wanted: string) => objects.find(({ kind }) => kind === wanted)!;
    expect(find('Ingress').spec).toMatchObject({
      rules: [{ host: 'aso.example', http: { paths: [{ path: routed }] } }],
    });
    expect(find('HTTPRoute').spec).toEqual({
      parentRefs,
      hostnames: ['aso.example'],
      rules: [
        {
          matches: [{ path: { type: 'PathPrefix', value: routed } }],
          timeouts: { request: '600s' },
          backendRefs: [{ name: find('Service').metadata.name, port: 80 }],
        },
      ],
    });
  });

  it('admits nobody where the NetworkPolicy has no peers', () => {
    expect(specOf('NetworkPolicy', { ...NONE, networkPolicy: { enabled: true } })).toMatchObject({
      policyTypes: ['Ingress'],
      ingress: null,
    });
  });

  it.each([
    ['none', {}],
    [
      'proxy',
      {
        USER_PREFIX: 'aad:',
        PROXY_SECRET_FILE: '/etc/aso-ready/auth/proxy-secret',
        PROXY_USER_HEADER: 'X-User',
        PROXY_OID_HEADER: 'X-Oid',
      },
    ],
    [
      'oidc',
      {
        USER_PREFIX: 'aad:',
        OIDC_ISSUER: 'https://issuer.example',
        OIDC_CLIENT_ID: 'aso',
        OIDC_CLIENT_SECRET_FILE: '/etc/aso-ready/auth/client-secret',
        OIDC_SCOPES: 'openid email',
        COOKIE_KEY_FILE: '/etc/aso-ready/auth/cookie-key',
        SESSION_HOURS: '4',
      },
    ],
  ])('gives the mode %s its own settings alone', (mode, own) => {
    const oidc = { ...OIDC.auth.oidc, scopes: ['openid', 'email'], sessionHours: 4 };
    const auth = {
      ...OIDC.auth,
      mode,
      userPrefix: 'aad:',
      oidc,
      proxy: { userHeader: 'X-User', oidHeader: 'X-Oid' },
    };
    const releases = { target: '2.20', from: '2.14,template-operator@0.0.7', kubeVersion: '1.33' };
    const pod = podOf({ ...OIDC, auth, ...releases, namespaces: ['a', 'b'], metrics: { enabled: true } });
    const settings = {
      ...own,
      AUTH: mode,
      HOST: '0.0.0.0',
      PORT: '3000',
      METRICS_PORT: '9090',
      LOG_FORMAT: 'json',
      MAX_STREAMS: '500',
      PUBLIC_URL: OIDC.publicUrl,
      TARGET: '2.20',
      FROM: '2.14,template-operator@0.0.7',
      KUBE_VERSION: '1.33',
      NAMESPACE: 'a,b',
    };
    expect(environmentOf(pod)).toEqual({
      ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [`ASO_READY_${name}`, value])),
      NODE_OPTIONS: heapOf(768),
    });
    expect(pod).toMatchObject({
      enableServiceLinks: false,
      containers: [{ securityContext: { readOnlyRootFilesystem: true } }],
    });
    expect(pod.containers[0].volumeMounts).toContainEqual({ name: 'scratch', mountPath: '/tmp' });
    expect(pod.volumes).toContainEqual({ name: 'scratch', emptyDir: { sizeLimit: '2Gi' } });
  });

  it.each([
    [{ resources: { limits: { memory: '1.5Gi' } } }, [heapOf(1152)]],
    [{ resources: { limits: { memory: '700M' } } }, [heapOf(411)]],
    [{ resources: { limits: { memory: 2 ** 28 } } }, [heapOf(128)]],
    [{ resources: { limits: null } }, []],
    [{ extraEnv: [{ name: 'NODE_OPTIONS', value: '--use-openssl-ca' }] }, ['--use-openssl-ca']],
  ])('sizes the heap for %j', (values, expected) => {
    const { env } = podOf({ ...NONE, ...values }).containers[0];
    expect(env.filter(({ name }) => name === 'NODE_OPTIONS').map(({ value }) => value)).toEqual(expected);
  });
});

describe.skipIf(!HELM)('the chart on an API server', () => {
  let plane: ControlPlane;

  /** Installs or upgrades the one release, and returns its pod's spec as the server has it. */
  async function deploy(values: object): Promise<PodSpec> {
    const args = ['upgrade', '--install', '--kubeconfig', plane.kubeconfig(), '-n', NAMESPACE, 'aso-ready'];
    const { status, stderr } = helm(args, values);
    expect(status, stderr).toBe(0);
    return (await plane.admin.request('GET', `/apis/apps/v1/namespaces/${NAMESPACE}/deployments/aso-ready`))
      .spec.template.spec;
  }

  async function tokenOf({ serviceAccountName }: PodSpec): Promise<string> {
    const route = `/api/v1/namespaces/${NAMESPACE}/serviceaccounts/${serviceAccountName}/token`;
    return (await plane.admin.request('POST', route, { spec: {} })).status.token;
  }

  async function ask(token: string, method: string, route: string, body?: object) {
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
    const request = https.request(plane.cluster.server + route, {
      method,
      headers,
      ca: plane.authority,
      agent: false,
    });
    const [response] = (await once(request.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
    return { status: response.statusCode, body: await json(response) };
  }

  beforeAll(async () => {
    plane = await borrowControlPlane();
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await plane.admin.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: NAMESPACE, labels } });
    await plane.admin.installCrds([
      crdOf(
        'monitoring.coreos.com',
        'ServiceMonitor',
        [['v1', { type: 'object', fields: { selector: {}, endpoints: {} } }]],
        'v1',
      ),
    ]);
  });
  afterAll(() => plane.stop());

  it.each([
    ['Ingress', 'apis/networking.k8s.io/v1', 'ingresses'],
    ['NetworkPolicy', 'apis/networking.k8s.io/v1', 'networkpolicies'],
    ['ServiceMonitor', 'apis/monitoring.coreos.com/v1', 'servicemonitors'],
    ['PodDisruptionBudget', 'apis/policy/v1', 'poddisruptionbudgets'],
    ['ConfigMap', 'api/v1', 'configmaps'],
  ] as const)('applies its %s', async (kind, api, plural) => {
    await deploy({ ...NONE, ...PARTS[kind] });
    const found = await plane.admin.request('GET', `/${api}/namespaces/${NAMESPACE}/${plural}/aso-ready`);
    const spec = specOf(kind, { ...NONE, ...PARTS[kind] });
    expect(found).toMatchObject({ kind, ...(spec && { spec }) });
  });

  it('applies everything at once, with a pod that the restricted standard admits', async () => {
    const spec = await deploy(EVERYTHING);
    await plane.admin.request('POST', `/api/v1/namespaces/${NAMESPACE}/pods?dryRun=All`, {
      metadata: { name: 'pod' },
      spec,
    });
  });

  it.each([
    ['none', NONE, 403],
    ['proxy', PROXY, 201],
  ])('in the mode %s, is refused Secrets, ConfigMaps and every write', async (_, values, reviewStatus) => {
    const token = await tokenOf(await deploy(values));
    const reviews = '/apis/authorization.k8s.io/v1';
    const review = { spec: { user: 'a', resourceAttributes: { verb: 'list', resource: 'pods' } } };
    await vi.waitFor(async () => {
      expect((await ask(token, 'GET', '/api/v1/namespaces')).status).toBe(200);
      expect((await ask(token, 'POST', `${reviews}/subjectaccessreviews`, review)).status).toBe(reviewStatus);
    }, 30_000);

    const own = `/api/v1/namespaces/${NAMESPACE}`;
    const group = '/apis/resources.azure.com/v1api20200601/namespaces/default/resourcegroups';
    for (const [method, route] of [
      ...['secrets', 'configmaps'].flatMap((plural) =>
        [`/api/v1/${plural}`, `${own}/${plural}`, `${own}/${plural}/a`, `${own}/${plural}?watch=1`].map(
          (to) => ['GET', to],
        ),
      ),
      ...['POST', 'DELETE'].map((verb) => [verb, group]),
      ...['PUT', 'PATCH', 'DELETE'].map((verb) => [verb, `${group}/rg`]),
    ])
      expect([method, route, (await ask(token, method, route)).status]).toEqual([method, route, 403]);

    // The server's own list of what the token may do covers the writes that were not tried.
    const { body } = await ask(token, 'POST', `${reviews}/selfsubjectrulesreviews`, {
      spec: { namespace: NAMESPACE },
    });
    const { resourceRules } = (body as { status: { resourceRules: Record<string, string[]>[] } }).status;
    const written = resourceRules
      .filter(({ verbs }) => verbs.some((verb) => !['get', 'list', 'watch'].includes(verb)))
      .flatMap(({ resources }) => resources);
    // Every user may ask about themselves.
    expect(written.filter((name) => !name.startsWith('selfsubject'))).toEqual(
      reviewStatus === 201 ? ['subjectaccessreviews'] : [],
    );
  });

  it('lets the installed package follow a cluster without a gap, as its pod would', async () => {
    const { admin } = plane;
    const [release, webhook] = ['v2.14.0', 'azureserviceoperator-webhook-service'];
    const crds = ['resources/ResourceGroup', 'storage/StorageAccount'].map((type) =>
      rebuiltCrd(type, release),
    );
    // So that the Service is looked up. Nothing calls it, since this CRD has one version.
    const hooked = rebuiltCrd('managedidentity/UserAssignedIdentity', release);
    hooked.spec.versions = hooked.spec.versions.filter(({ storage }) => storage);
    const clientConfig = { service: { name: webhook, namespace: OPERATOR_NAMESPACE } };
    hooked.spec.conversion = {
      strategy: 'Webhook',
      webhook: { conversionReviewVersions: ['v1'], clientConfig },
    };
    const host = crdOf(
      'infrastructure.cluster.x-k8s.io',
      'AzureASOManagedCluster',
      [['v1beta1', {}]],
      'v1beta1',
    );
    await admin.installCrds([...crds, hooked, host]);
    await admin.createNamespace(OPERATOR_NAMESPACE);
    await admin.create(operatorDeployment(OPERATOR_NAMESPACE, `aso:${release}`));
    await admin.create({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: webhook, namespace: OPERATOR_NAMESPACE },
      spec: { ports: [{ port: 443 }] },
    });
    await admin.create(resourceGroup());

    const pod = await deploy({ ...NONE, target: '2.19', waivers: [WAIVER] });
    const installed = await installPackage();
    const kubeconfig = path.join(installed.folder, 'kubeconfig');
    writeFileSync(kubeconfig, kubeconfigText(plane.cluster, { token: await tokenOf(pod) }));
    const env: Record<string, string> = {
      ...(await mountPod(admin, NAMESPACE, pod, installed.folder)),
      ASO_READY_HOST: '127.0.0.1',
      ASO_READY_PORT: String(await freePort()),
      KUBECONFIG: kubeconfig,
    };
    const printed = serveInstalled(installed, [], env);

    const get = async (route: string) =>
      (await fetch(`http://127.0.0.1:${env.ASO_READY_PORT}/api/v1/${route}`)).json();
    const untilLive = (resources: number) =>
      vi.waitFor(async () => {
        expect(await get('summary').catch(() => printed)).toMatchObject({
          counts: { gaps: 0, resources },
          sources: [{ freshness: { state: 'live' }, operators: [{ installed: release, target: 'v2.19.0' }] }],
        });
      }, 45_000);
    await untilLive(1);
    await admin.create(storageAccount());
    await untilLive(2);
    expect(JSON.stringify(await get('report'))).toContain(WAIVER.reason);
  });
});
