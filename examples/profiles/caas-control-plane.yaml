# Upbound's CaaS ControlPlane: a managed control plane in an Upbound Space.
id: caas-control-plane
schema:
  xrd: xcontrolplanes.mcp.caas.upbound.io
noun: control plane
entityType: control-plane
template:
  title: Create a control plane
  description: A managed Crossplane control plane at Upbound, to which cloud clusters can connect.

lead:
  - spec.parameters.organizationName
  - spec.parameters.spaceHost
  - spec.parameters.groupName
  - spec.parameters.configuration
  - spec.parameters.robotPermission

fields:
  spec.parameters.organizationName:
    title: Organization
    description: Your organization at Upbound.
    immutable: A control plane cannot move to another organization.
  spec.parameters.spaceHost:
    title: Space
    description: The host name of the Space that runs it.
    immutable: A control plane cannot move to another Space.
  spec.parameters.groupName:
    title: Group
    description: The group in that Space.
    immutable: A control plane cannot move to another group.
  spec.parameters.configuration:
    description: The Configuration to install on it.
  spec.parameters.robotPermission:
    description: What connected clusters may do on it, such as owner.
  spec.parameters.upboundTokenSecretName:
    privileged: use another Upbound token
  spec.parameters.upboundTokenSecretNamespace:
    privileged: use another Upbound token
  spec.parameters.bootstrapProviderConfigName:
    privileged: choose the provider config
  spec.writeConnectionSecretToRef.name:
    title: Secret for its token
    description: A connector reads the token from here.
    defaultExpression: self.metadata.name + '-control-plane'

status:
  healthy: [Ready]
  facts:
    - { label: Name at Upbound, path: spec.resourceRef.name }

decommissionNotes:
  - text: Clusters that are connected to it lose its APIs. Remove their connectors first.
