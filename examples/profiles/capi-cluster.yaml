# A Cluster API cluster, made from a ClusterClass. See docs/own-api.md.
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

changeNotes:
  - path: spec.topology.version
    text: Cluster API upgrades every node to {spec.topology.version}, as a rule by replacing its machine.
  - path: spec.topology.controlPlane.replicas
    when: self.spec.topology.controlPlane.replicas < oldSelf.spec.topology.controlPlane.replicas
    text: Machines of the control plane are deleted.
  - path: spec.topology.workers.machineDeployments
    when: >-
      oldSelf.spec.topology.workers.machineDeployments.exists(old,
        !has(self.spec.topology.workers)
        || !has(self.spec.topology.workers.machineDeployments)
        || !self.spec.topology.workers.machineDeployments.exists(group, group.name == old.name))
    severity: destructive
    text: The machines of a removed worker group are deleted, with the data on their disks.
  - path: spec.topology.workers.machineDeployments[*].replicas
    when: >-
      oldSelf.spec.topology.workers.machineDeployments.exists(old,
        self.spec.topology.workers.machineDeployments.exists(group,
          group.name == old.name && group.replicas < old.replicas))
    text: A worker group shrinks, so machines are deleted, with the data on their disks.

decommissionNotes:
  - text: Cluster API deletes its machines and infrastructure, with all that runs on them.
