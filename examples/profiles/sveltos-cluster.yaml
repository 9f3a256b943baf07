# A SveltosCluster. Each component is a label that a ClusterProfile of yours selects on.
# The portal reads no ClusterProfile and no ClusterSummary: see docs/own-platform.md.
id: sveltos-cluster
schema:
  crd: sveltosclusters.lib.projectsveltos.io
noun: Sveltos cluster
entityType: kubernetes-cluster

components:
  labels: metadata.labels
  annotations: metadata.annotations
  catalogue:
    groups:
      addons:
        title: Add-ons
        description: Sveltos installs these. The portal does not check that they run.
        components:
          kyverno:
            label: addons.example.org/kyverno
            description: Checks resources against policies.
            # Sveltos' default, stopMatchingBehavior: WithdrawPolicies.
            whenSwitchedOff: deleted
          policies:
            label: addons.example.org/policies
            description: The platform's rules for pods.
            requires: [addons.kyverno]
            whenSwitchedOff: deleted
          certManager:
            label: addons.example.org/cert-manager
            title: cert-manager
            description: Issues and renews certificates.
            # For a ClusterProfile with stopMatchingBehavior: LeavePolicies.
            whenSwitchedOff: left-running

presets:
  - id: guarded
    title: Guarded
    description: Kyverno, with the platform's policies.
    components: [kyverno, policies]

lead: [spec.kubeconfigName]

fields:
  spec.kubeconfigName:
    title: Kubeconfig Secret
    description: A Secret in the same namespace. By default <name>-sveltos-kubeconfig.
  spec.workloadIdentity:
    ifSchemaHas: spec.workloadIdentity
    hidden: true
    privileged: sign in with Sveltos' own cloud identity

status:
  # Ready would claim that its add-ons run.
  readyLabel: Connected
  healthyWhen: { status.ready: true, status.connectionStatus: Healthy }
  messagePath: status.failureMessage
  facts:
    - { label: Kubernetes, path: status.version }
  diagnoses:
    - id: connection-down
      when: { status.connectionStatus: Down }
      phase: Blocked
      certainty: certain
      fixer: owner
      summary: Sveltos cannot connect to the cluster.
      nextStep: Check that the cluster runs, and that its kubeconfig Secret is there and valid.
      messagePath: status.failureMessage

decommissionNotes:
  - text: Sveltos stops managing the cluster. The portal does not check whether its add-ons are withdrawn, so switch them off first if they must go.
