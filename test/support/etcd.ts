import { base64 } from './loopback';

const EVERYTHING = { key: base64('/registry/'), range_end: base64('/registry0') };
// etcd takes 128 in one transaction.
const MAX_OPERATIONS = 100;
/** The API server keeps these up by itself, and writes some of them after it is ready. */
const SERVERS_OWN =
  /^\/registry\/(apiregistration\.k8s\.io|flowschemas|prioritylevelconfigurations|servicecidrs|(namespaces|configmaps|leases)\/kube-)/;

interface Entry {
  key: string;
  value: string;
  mod_revision: string;
}

/** Cleans up behind the API server's back. Its own way to delete a large CRD costs seconds, and waits for finalizers. */
export function createEtcdClient(url: string) {
  async function call(method: string, body: object) {
    const response = await fetch(`${url}/v3/kv/${method}`, { method: 'POST', body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`etcd ${method}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async function entries(options = {}) {
    const { kvs } = (await call('range', { ...EVERYTHING, ...options })) as { kvs: Entry[] };
    return kvs.filter(({ key }) => !SERVERS_OWN.test(atob(key)));
  }

  async function remove(doomed: Entry[]) {
    const operations = doomed.map(({ key }) => ({ request_delete_range: { key } }));
    while (operations.length > 0) await call('txn', { success: operations.splice(0, MAX_OPERATIONS) });
  }

  return {
    /** Removes every CRD and custom resource. Only their keys begin with a group that has a dot. */
    async removeCrds() {
      const all = await entries({ keys_only: true });
      await remove(all.filter(({ key }) => atob(key).split('/')[2].includes('.')));
    },
    /** Returns the way back to what is stored now. */
    async checkpoint() {
      const saved = await entries();
      const savedKeys = new Set(saved.map(({ key }) => key));
      return async () => {
        const present = await entries({ keys_only: true });
        await remove(present.filter(({ key }) => !savedKeys.has(key)));
        const revisions = new Map(present.map(({ key, mod_revision }) => [key, mod_revision]));
        for (const { key, value, mod_revision } of saved)
          if (revisions.get(key) !== mod_revision) await call('put', { key, value });
      };
    },
  };
}
