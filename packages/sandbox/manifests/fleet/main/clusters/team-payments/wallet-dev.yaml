apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: Cluster
metadata:
  name: wallet-dev
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
    kubernetes.io/description: Built by Rancher and registered, from one file.
spec:
  source: Rancher
  rancher:
    kubernetesVersion: v1.33.5+rke2r1
    machinePools:
      - name: main
        quantity: 3
  platform:
    security:
      kyverno: true
