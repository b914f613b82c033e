import { once } from 'node:events';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { uniqBy } from 'es-toolkit/array';
import type { Crd, OpenApi } from './crds';
import type { Manifest } from './fixtures';
import { base64, certificate, listen } from './loopback';

type Fields = Record<string, unknown>;

const BAG = '$propertyBag';

function goName(name: string) {
  return name[0].toUpperCase() + name.slice(1);
}

/** Moves what `to` has no place for into the nearest bag, and takes out of the bag what it has a place for. */
function reshape(value: unknown, from: OpenApi | undefined, to: OpenApi): unknown {
  if (Array.isArray(value) && to.items) return value.map((item) => reshape(item, from?.items, to.items!));
  if (!to.properties || typeof value !== 'object' || value === null) return value;

  const { [BAG]: stored, ...fields } = value as Fields;
  const bag = { ...(stored as Record<string, string>) };
  const result: Fields = {};
  for (const [name, schema] of Object.entries(to.properties)) {
    const text = bag[goName(name)];
    if (text !== undefined) result[name] = schema.type === 'string' ? text : JSON.parse(text);
    delete bag[goName(name)];
  }
  for (const [name, field] of Object.entries(fields)) {
    const [source, target] = [from?.properties?.[name], to.properties[name]];
    if (target && (!source || source.type === target.type)) result[name] = reshape(field, source, target);
    else bag[goName(name)] = typeof field === 'string' ? field : JSON.stringify(field);
  }
  return BAG in to.properties && Object.keys(bag).length > 0 ? { ...result, [BAG]: bag } : result;
}

function convert(object: Manifest, apiVersion: string, crd: Crd) {
  const [from, to] = [object.apiVersion, apiVersion].map((name) => name.split('/')[1]);
  const specOf = (version: string) =>
    crd.spec.versions.find(({ name }) => name === version)!.schema.openAPIV3Schema.properties!.spec;
  const spec = reshape(object.spec, specOf(from), specOf(to)) as Fields;
  const entersStorage = to.endsWith('storage') && !from.endsWith('storage');
  return { ...object, apiVersion, spec: entersStorage ? { ...spec, originalVersion: from } : spec };
}

/** Stands in for ASO's conversion webhook: it sets `originalVersion` and fills property bags. */
export async function startWebhook() {
  const tls = await certificate();
  const crds = new Map<string, Crd>();
  let isHanging = false;
  const server = https.createServer(tls, async (request, response) => {
    if (isHanging) return;
    // The API server may hang up halfway.
    const review = (await json(request).catch(() => null)) as {
      request: { uid: string; desiredAPIVersion: string; objects: Manifest[] };
    } | null;
    if (!review) return;
    const { uid, desiredAPIVersion, objects } = review.request;
    const convertedObjects = objects.map((object) =>
      convert(object, desiredAPIVersion, crds.get(request.url!.split('?')[0])!),
    );
    response.setHeader('Content-Type', 'application/json');
    response.end(
      JSON.stringify({
        ...review,
        request: undefined,
        response: { uid, convertedObjects, result: { status: 'Success' } },
      }),
    );
  });
  const port = await listen(server);

  return {
    /** The CRD, with its conversion pointed here. */
    attach(crd: Crd): Crd {
      // For a moment, the API server goes on asking for versions that an update has removed.
      const earlier = crds.get(`/${crd.metadata.name}`)?.spec.versions ?? [];
      const versions = uniqBy([...crd.spec.versions, ...earlier], ({ name }) => name);
      crds.set(`/${crd.metadata.name}`, { ...crd, spec: { ...crd.spec, versions } });
      const clientConfig = {
        url: `https://127.0.0.1:${port}/${crd.metadata.name}`,
        caBundle: base64(tls.cert),
        service: null,
      };
      const conversion = { strategy: 'Webhook', webhook: { clientConfig, conversionReviewVersions: ['v1'] } };
      return { ...crd, spec: { ...crd.spec, conversion } };
    },
    /** While it hangs, it takes requests and never answers them. */
    setHanging(hanging: boolean) {
      isHanging = hanging;
      server.closeAllConnections();
    },
    async stop() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
