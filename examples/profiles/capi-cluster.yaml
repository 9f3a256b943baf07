# A Cluster API cluster, made from a ClusterClass. See docs/cluster-api.md.
id: capi-cluster
schema:
  crd: clusters.cluster.x-k8s.io
code: cluster-api-cluster
noun: workload cluster
template:
  title: Create a cluster from a class
  description: Cluster API builds it from one of the platform team's ClusterClasses.

lead:
  - spec.topology.version
  - spec.topology.controlPlane.replicas
  - spec.topology.workers.machineDeployments

fields:
  spec: { required: true }
  spec.topology: { required: true }
  # The form asks for these two in its own way.
  spec.topology.classRef: { hidden: true }
  spec.topology.variables: { hidden: true }
  # Cluster API fills these in.
  spec.controlPlaneEndpoint: { hidden: true }
  spec.controlPlaneRef: { hidden: true }
  spec.infrastructureRef: { hidden: true }
  spec.topology.version:
    title: Kubernetes version
    description: Such as v1.33.2. It can rise later, but never fall.
  spec.topology.controlPlane.replicas:
    title: Control plane nodes
    description: An odd number. Three survive the loss of one.
  spec.topology.workers.machineDeployments:
    title: Worker groups
    description: Each is a set of like nodes.

status:
  healthy: [Available]
  readyLabel: Available
  facts:
    - { label: Phase, path: status.phase }
    - { label: API server, path: spec.controlPlaneEndpoint.host }
    - {
        label: Control plane nodes ready,
        path: status.controlPlane.readyReplicas,
      }
    - { label: Workers ready, path: status.workers.readyReplicas }
    - { label: Workers wanted, path: status.workers.desiredReplicas }
  diagnoses:
    - id: topology-failed
      when: { conditions.TopologyReconciled.reason: ReconcileFailed }
      after: retry
      messagePath: conditions.TopologyReconciled.message
      phase: Blocked
      certainty: certain
      fixer: platform
      summary: Cluster API cannot build the cluster from its class.
      nextStep: Show this message to whoever keeps the class {spec.topology.classRef.name}.

decommissionNotes:
  - text: Cluster API deletes its machines and infrastructure, with all that runs on them.
