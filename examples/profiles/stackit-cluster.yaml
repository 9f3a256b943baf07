# The infrastructure of a Cluster API cluster on STACKIT. The locks repeat the
# provider's webhook, so that a change is refused before its pull request.
id: stackit-cluster
schema:
  crd: stackitclusters.infrastructure.cluster.x-k8s.io
noun: STACKIT cluster
template:
  title: Create a STACKIT cluster
  description: The network, load balancer and bastion on STACKIT that a Cluster API cluster runs on.

lead:
  - spec.projectID
  - spec.region
  - spec.credentialsSecretRef.name
  - spec.apiServerLoadBalancer.enabled

choices:
  - title: Network
    description: Neither this choice nor the network can change later.
    options:
      - title: Create a network for me
        description: A /24 of its own, which is deleted with the cluster.
        ifSchemaHas: status.network.managed
      - title: Use my network
        description: It must exist in the project, and outlives the cluster.
        fields: [spec.network.id]

fields:
  spec.projectID:
    title: Project ID
    description: The UUID of your STACKIT project.
    immutable: What was built cannot move to another project.
  spec.region:
    description: Such as eu01.
    immutable: What was built cannot move to another region.
  spec.credentialsSecretRef:
    immutable: The provider needs the same credentials to delete what it built. Put a new key into the Secret instead.
  spec.credentialsSecretRef.name:
    title: Credentials
    description: The Secret in your namespace that holds a service account's key.
  spec.credentialsSecretRef.namespace:
    privileged: use credentials from another namespace
  spec.network.id:
    title: Network ID
    description: The network's UUID.
    immutable: A cluster keeps the network that it started with, whether that was created for it or given.
  spec.apiServerLoadBalancer.enabled:
    title: Load balancer for the API server
    description: Without one, give the control plane's endpoint yourself.
    default: true
    immutable: The load balancer exists, and the cluster's address is its address.
    immutableWhen: has(oldSelf.status.apiServerLoadBalancerID)
  spec.bastion.imageID: &built
    immutable: The bastion exists. Switch it off, and then on again with the new settings.
    immutableWhen: >-
      has(oldSelf.status.bastion.serverID)
      && oldSelf.spec.bastion.enabled && self.spec.bastion.enabled
  spec.bastion.machineType: *built
  spec.bastion.sshKeyName: *built
  spec.bastion.allowedCIDRs: *built
  spec.bastion.rootVolume: *built

status:
  healthy: [Ready]
  facts:
    - label: Network ID
      path: status.network.id
      ifSchemaHas: status.network
    - label: Network ID
      path: spec.network.id
      unlessSchemaHas: status.network
    - label: Managed network
      path: status.network.managed
      ifSchemaHas: status.network
    - { label: API server, path: status.apiServerEndpoint.host }
    - { label: Bastion, path: status.bastion.publicIP }
  diagnoses:
    - id: credentials-refused
      when: { conditions.CredentialsReady.status: 'False' }
      messagePath: conditions.CredentialsReady.message
      phase: Blocked
      certainty: certain
      fixer: owner
      summary: The provider cannot sign in to STACKIT.
      nextStep: Check the Secret {spec.credentialsSecretRef.name}.
    - id: network-not-ready
      when: { conditions.NetworkReady.status: 'False' }
      after: retry
      messagePath: conditions.NetworkReady.message
      phase: Blocked
      certainty: likely
      fixer: owner
      summary: The network is not ready.
      nextStep: Check that your own network exists in this project and region, or that the project may create another.

changeNotes:
  - path: spec.bastion.enabled
    when: oldSelf.spec.bastion.enabled
    text: The bastion is deleted.

decommissionNotes:
  - when: '!has(self.spec.network) || !has(self.spec.network.id)'
    text: Its network was created for it, and is deleted too. That waits until no other port is left in the network.
  - when: has(self.spec.network.id)
    text: Its network is your own, and stays.
