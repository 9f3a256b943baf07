apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: build-farm
  namespace: team-platform
  annotations:
    backstage.io/owner: group:default/platform
    kubernetes.io/description: Runs the shared pipelines
spec:
  platform:
    cicd:
      crossplane: true
      tekton: true
    storage:
      nfsCsiInstall: true
      nfsCsiStorageclasses: true
