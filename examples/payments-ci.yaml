# A request is the manifest that lands in Git. This one works in the sandbox.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: payments-ci
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
spec:
  platform:
    cicd:
      tekton: true
    storage:
      openebs: true
