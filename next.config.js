/** @type {import('next').NextConfig} */
const config = {
  output: 'standalone',
  // Next fixes `basePath` in the build. Relative addresses (lib/view/address.ts) work under any path.
  assetPrefix: process.env.NODE_ENV === 'production' ? '.' : undefined,
  // Or Next takes a lockfile in any folder above for the root, and nests its output.
  outputFileTracingRoot: import.meta.dirname,
  // Next traces its native image library even with image optimisation off.
  outputFileTracingExcludes: { '*': ['node_modules/{sharp,@img,detect-libc,semver}/**/*'] },
  // Or `npm run dev` writes files of its own into the checkout.
  agentRules: false,
  poweredByHeader: false,
  // Even without images to optimise, Next would make a folder for its cache, and ours may be read-only.
  images: { unoptimized: true, maximumDiskCacheSize: 0 },
  // `npm run typecheck` does this, and users should not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
