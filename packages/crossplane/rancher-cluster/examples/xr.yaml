# Three machines that each do everything, built where the environment says.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: RancherCluster
metadata:
  name: payments-test
  namespace: team-payments
spec:
  kubernetesVersion: v1.33.5+rke2r1
  machinePools:
    - name: main
      quantity: 3
