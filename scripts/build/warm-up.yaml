# What the build checks once, so that the code of a usual run is compiled already. One version is removed.
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  name: shop
  namespace: shop
  labels:
    app.kubernetes.io/name: shop
spec:
  location: westeurope
---
apiVersion: containerservice.azure.com/v1api20231001
kind: ManagedCluster
metadata:
  name: shop
  namespace: shop
spec:
  owner: { name: shop }
  location: 'westeurope'
  agentPoolProfiles:
    - name: system
      count: 3
