# A new cluster from Rancher, with components. Removing this file deregisters
# it, returns its address, and then destroys its machines.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: Cluster
metadata:
  name: payments-preview
  namespace: team-payments
spec:
  source: Rancher
  rancher:
    kubernetesVersion: v1.33.5+rke2r1
    cni: cilium
    machinePools:
      - name: control
        role: ControlPlane
        quantity: 3
      - name: workers
        role: Worker
        quantity: 4
        cpus: 8
        memoryGiB: 32
    destroyOnDelete: true
  network:
    key: '10.31.103'
    releaseOnDelete: true
  platform:
    network:
      ciliumLb: true
    security:
      kyverno: true
  labels:
    env: preview
  managementPolicies: [Observe, Create, Update, Delete]
