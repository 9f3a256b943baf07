# A Cluster API ClusterClass, with a short form for external patches. See docs/own-api.md.
id: capi-cluster-class
schema:
  crd: clusterclasses.cluster.x-k8s.io
code: cluster-api-class
noun: cluster class
# A class decides what other people's clusters are made of.
groups: [group:default/platform]

fields:
  spec.patches[*].external:
    overlay:
      properties:
        extension:
          type: string
          description: The name of an ExtensionConfig. The portal fills in its handlers.

status:
  healthy: [VariablesReady]
  facts: []

decommissionNotes:
  - text: Cluster API refuses to delete a class while a cluster uses it.
