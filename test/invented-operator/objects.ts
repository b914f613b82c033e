export const bed = (spec: object = { rows: 2, soil: 'peat', heated: true }) => ({
  apiVersion: 'garden.example/v1',
  kind: 'Bed',
  metadata: { name: 'south', namespace: 'default' },
  spec,
});

export const plant = (version = 'v1beta1', uid = 'south') => ({
  apiVersion: `garden.example/${version}`,
  kind: 'Plant',
  metadata: {
    name: 'fern',
    namespace: 'default',
    ownerReferences: [{ apiVersion: 'garden.example/v1', kind: 'Bed', name: 'south', uid }],
  },
  spec: { species: 'fern' },
});
