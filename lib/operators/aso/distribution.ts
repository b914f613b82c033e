import type { Distribution } from '../../catalogue/kind';
import { parseRelease } from '../../model/release';
import { valuesAt } from '../../model/util/field-path';
import { asList, asObject, asText } from '../../model/util/json';

const CHART = 'azure-service-operator';
const UPSTREAM =
  /^(?:\w+:\/\/|git@)?(?:github\.com|raw\.githubusercontent\.com)[/:]Azure\/azure-service-operator(?:\.git)?(?:[/?]|$)/i;
const ASSET = /\/azureserviceoperator_(?:\w+_)?(v\d[^/]*)\.yaml(?:\?.*)?$/;
const IMAGE = /(?:^|\/)azure-?service-?operator:([^:/@]+)(?:@.*)?$/;
const CONTAINERS = ['spec', 'template', 'spec', 'containers'];

/** ASO v1's chart has the same name, and a mirror's own tag, such as `2024.06`, names no release. */
function releaseIn(text: unknown): string | null {
  const release = parseRelease(asText(text) ?? '');
  return release?.startsWith('v2.') ? release : null;
}

function ofImage(image: unknown): string | null {
  return releaseIn(IMAGE.exec(asText(image) ?? '')?.[1]);
}

export const DISTRIBUTION: Distribution = {
  atUrl(url) {
    const release = releaseIn(ASSET.exec(url)?.[1]);
    // Its repository has samples too, which are resources like any other.
    return release ? { release, isUpstream: UPSTREAM.test(url) } : null;
  },
  ofChart(url, name, version = '') {
    if (name !== CHART || /^\D*[01]\./.test(version)) return null;
    // `2.17` is a range to Helm, and so is a version with any other sign.
    const release = /^=?v?\d+\.\d+\.\d/.test(version) ? releaseIn(version.replace(/^=/, '')) : null;
    return { release, isUpstream: UPSTREAM.test(url) };
  },
  ofImage,
  ofImageValues: ({ repository, tag }) => ofImage(repository) ?? releaseIn(tag),
  ofDeployment(object) {
    const containers = object.kind === 'Deployment' ? asList(valuesAt(object, CONTAINERS)[0]) : [];
    const releases = containers.map((container) => ofImage(asObject(container).image));
    const index = releases.findIndex(Boolean);
    const release = releases[index];
    return release ? { release, path: [...CONTAINERS, index, 'image'] } : null;
  },
};
