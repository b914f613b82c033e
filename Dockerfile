# Debian, with Node.js and npm.
ARG BASE=node:24-bookworm-slim

# The tarball has no native code, so one build serves every platform.
FROM --platform=$BUILDPLATFORM ${BASE} AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts
COPY . .
RUN npm pack --loglevel=warn && npm install --global --offline --prefix /opt/aso-ready ./aso-ready-*.tgz

# The makers' own releases, which are linked statically, checked against the sums that they publish.
# The two URLs may name a mirror.
FROM --platform=$BUILDPLATFORM ${BASE} AS tools
ARG TARGETARCH
ARG KUSTOMIZE_VERSION=v5.8.1
ARG HELM_VERSION=v4.2.0
ARG KUSTOMIZE_URL=https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize%2F${KUSTOMIZE_VERSION}
ARG HELM_URL=https://get.helm.sh
ARG KUSTOMIZE=kustomize_${KUSTOMIZE_VERSION}_linux_${TARGETARCH}.tar.gz
ARG HELM=helm-${HELM_VERSION}-linux-${TARGETARCH}.tar.gz
WORKDIR /tools
ADD ${KUSTOMIZE_URL}/${KUSTOMIZE} ${KUSTOMIZE}
ADD ${KUSTOMIZE_URL}/checksums.txt kustomize.sums
ADD ${HELM_URL}/${HELM} ${HELM}
ADD ${HELM_URL}/${HELM}.sha256sum helm.sums
RUN sha256sum --check --ignore-missing kustomize.sums \
  && sha256sum --check helm.sums \
  && tar -xzf ${KUSTOMIZE} kustomize \
  && tar -xzf ${HELM} --strip-components=1 linux-${TARGETARCH}/helm

FROM ${BASE}
# Git is that of the base's Debian release, whose mirrors keep only the newest security update.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/*
COPY --from=tools /tools/kustomize /tools/helm /usr/local/bin/
COPY --from=build /opt/aso-ready /opt/aso-ready
# On this address `serve` refuses to start until a sign-in is chosen.
ENV PATH=/opt/aso-ready/bin:$PATH ASO_READY_HOST=0.0.0.0
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
ENTRYPOINT ["aso-ready"]
CMD ["serve"]
