apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ledger-staging
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
    kubernetes.io/description: Tries ledger releases before production
spec:
  labels:
    env: staging
  platform:
    cicd:
      argoRollouts: true
    network:
      ciliumLb: true
    storage:
      openebs: true
