# The portal's own entities have no Kubernetes tab, so this one shows the same resource on it.
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: stock-tab
  annotations:
    backstage.io/kubernetes-label-selector: crossplane.io/composite=ledger-staging
    backstage.io/kubernetes-namespace: team-payments
spec:
  type: kubernetes-cluster
  owner: payments
