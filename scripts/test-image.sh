#!/bin/sh
# Builds the Dockerfile as localhost/aso-ready, and runs it as the chart does. It needs Linux, root and Buildah.
# The arguments go to `buildah build`, such as --platform or --build-arg. With SKIP_BUILD=1 it tests the last build.
set -eu
cd "$(dirname "$0")/.."
export IMAGE=localhost/aso-ready BUILDAH_ISOLATION=chroot

if [ -z "${SKIP_BUILD:-}" ]; then
  # Or the platforms of the last build would stay in the list.
  if buildah manifest exists "$IMAGE"; then buildah manifest rm "$IMAGE"; fi
  buildah build --manifest "$IMAGE" "$@" .
fi

# While there is still a network.
npx tsx --eval "import('./test/support/binaries.ts').then(({ setup }) => setup())"

# The pod listens on every address and gets mounts. In namespaces of its own, neither reaches the machine.
exec unshare --net --mount --pid --fork --kill-child --mount-proc \
  sh -c 'ip link set lo up && npx vitest run --config test/image/vitest.config.ts'
