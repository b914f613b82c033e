apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: beds.garden.example
  labels: { app.kubernetes.io/version: v1.1.0 }
spec:
  group: garden.example
  scope: Namespaced
  names: { kind: Bed, plural: beds }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                rows: { type: integer }
                soil: { type: string, enum: [clay, loam] }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: plants.garden.example
  labels: { app.kubernetes.io/version: v1.1.0 }
spec:
  group: garden.example
  scope: Namespaced
  names: { kind: Plant, plural: plants }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                species: { type: string }
                height: { type: integer }
