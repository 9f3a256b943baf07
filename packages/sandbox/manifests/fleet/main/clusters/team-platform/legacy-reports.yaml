apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: legacy-reports
  namespace: team-platform
  annotations:
    backstage.io/owner: group:default/platform
    kubernetes.io/description: Refers to an Argo CD Secret that does not exist
spec:
  existingSecretRef:
    name: cluster-legacy-reports
    namespace: argocd
