# Every field. Removing this file destroys the cluster and its machines.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: RancherCluster
metadata:
  name: load-test
  namespace: team-payments
spec:
  kubernetesVersion: v1.33.5+rke2r1
  cni: cilium
  machinePools:
    - name: control
      role: ControlPlane
      quantity: 3
      cpus: 2
      memoryGiB: 8
      diskGiB: 40
    - name: workers
      role: Worker
      quantity: 6
      cpus: 8
      memoryGiB: 32
      diskGiB: 200
  credentialsSecretName: rancher-load-test
  environmentConfig: default
  destroyOnDelete: true
