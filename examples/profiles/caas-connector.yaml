# Upbound's CaaS Connector. It needs the two other CaaS profiles.
id: caas-connector
schema:
  xrd: xconnectors.mcp.caas.upbound.io
noun: connector
entityType: connector
template:
  title: Connect a cluster to a control plane
  description: Lets a cloud cluster use the APIs of a control plane. Both must exist.

references:
  - title: Cluster
    description: The cluster that gets the control plane's APIs.
    profile: caas-cluster
    fill:
      spec.parameters.providerConfigName: spec.parameters.id
  - title: Control plane
    description: The control plane that serves them.
    profile: caas-control-plane
    fill:
      # Upbound knows it by its composite's name, which Crossplane makes up for a claim.
      spec.parameters.controlPlaneName: spec.resourceRef.name
      spec.parameters.organizationName: spec.parameters.organizationName
      spec.parameters.tokenSecretRef.name: spec.writeConnectionSecretToRef.name
      spec.parameters.tokenSecretRef.namespace: metadata.namespace

fields:
  spec.parameters.providerConfigName:
    title: Cluster ID
    immutable: The connector would stay behind on the first cluster. Create another one.
  spec.parameters.version:
    title: Version of the connector
  spec.writeConnectionSecretToRef: { hidden: true }

status:
  healthy: [Ready]
  readyLabel: Connected
  facts: []
