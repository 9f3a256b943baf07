# An ExternalSecret of the External Secrets Operator. It needs cluster-secret-store.yaml.
id: external-secret
schema:
  crd: externalsecrets.external-secrets.io
noun: external secret

lead: [spec.target.name, spec.data]

references:
  - title: Store
    description: Where the values are kept.
    profile: cluster-secret-store
    # The platform team owns the stores, and every team may choose one.
    shared: true
    fill:
      spec.secretStoreRef.name: metadata.name
      spec.secretStoreRef.kind: kind

rules:
  - rule: has(self.spec.data) || has(self.spec.dataFrom)
    path: spec.data
    message: Name at least one value to fetch, under data or dataFrom.

status:
  facts:
    - { label: Secret, path: status.binding.name }
    - { label: Last fetched, path: status.refreshTime }
