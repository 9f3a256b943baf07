# A ClusterSecretStore of the External Secrets Operator. It belongs to no
# namespace, so only privileged teams may ask for one.
id: cluster-secret-store
schema:
  crd: clustersecretstores.external-secrets.io
noun: secret store

lead: [spec.provider]

fields:
  spec.provider.fake:
    secret: The fake provider holds its values in the manifest. Choose a real one.

status:
  facts:
    - { label: Capabilities, path: status.capabilities }

decommissionNotes:
  - text: External secrets that use this store keep their last values, and get no new ones.
