import { execFileSync } from 'node:child_process';

/** As `npm run test:image` leaves it. */
const IMAGE = 'localhost/aso-ready';

function buildah(...args: string[]): string {
  const env = { ...process.env, BUILDAH_ISOLATION: 'chroot' };
  return execFileSync('buildah', args, {
    encoding: 'utf8',
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  }).trim();
}

/** With every platform that was built. */
export function saveImage(file: string): void {
  buildah('manifest', 'push', '--quiet', '--all', IMAGE, `oci-archive:${file}`);
}

function componentsOf(run: (...command: string[]) => string): object[] {
  const debian = run('dpkg-query', '--show', '--showformat', '${Package} ${Version}\\n')
    .split('\n')
    .map((line) => {
      const [name, version = ''] = line.split(' ');
      return {
        type: 'library',
        name,
        version,
        purl: `pkg:deb/debian/${name}@${encodeURIComponent(version)}`,
      };
    });
  const programs = {
    node: run('node', '--version'),
    npm: run('npm', '--version'),
    kustomize: run('kustomize', 'version'),
    helm: run('helm', 'version', '--template', '{{.Version}}'),
  };
  return [
    ...debian,
    ...Object.entries(programs).map(([name, version]) => ({ type: 'application', name, version })),
  ];
}

/** The bill of the package in the image, and all else that is installed there, on this machine's platform. */
export function imageBillOfMaterials(name: string, version: string): object {
  const container = buildah('from', '--pull=never', IMAGE);
  try {
    const run = (...command: string[]): string => buildah('run', container, '--', ...command);
    const bill = JSON.parse(run('cat', '/opt/aso-ready/lib/node_modules/aso-ready/dist/sbom.cdx.json')) as {
      metadata: { component: { version: string } };
      components: object[];
    };
    const own = bill.metadata.component;
    if (own.version !== version) throw new Error(`${IMAGE} holds ${own.version}, not ${version}`);
    return {
      ...bill,
      metadata: { component: { type: 'container', name, version } },
      components: [own, ...bill.components, ...componentsOf(run)],
    };
  } finally {
    buildah('rm', container);
  }
}
