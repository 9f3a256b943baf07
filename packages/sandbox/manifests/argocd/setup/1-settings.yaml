apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  labels: { app.kubernetes.io/part-of: argocd }
data:
  # Argo CD keeps a watch for each kind on each cluster, so it gets only those that Git may hold.
  resource.inclusions: |
    - apiGroups: ['']
      kinds: [ConfigMap]
    - apiGroups: ['*.*']
  resource.exclusions: |
    - apiGroups:
        - '{admissionregistration,apiregistration,certificates,coordination,discovery,events}.k8s.io'
        - '{flowcontrol.apiserver,networking,node,rbac.authorization,resource,scheduling,storage}.k8s.io'
        - '*.{crossplane,upbound}.io'
    - apiGroups: [external-secrets.io]
      kinds: [ClusterSecretStore, PushSecret]
    - apiGroups: [argoproj.io]
      kinds: [ApplicationSet]
  # A stand-in runs nothing, so an annotation says when it is unwell.
  resource.customizations.health.ConfigMap: |
    local reason = (obj.metadata.annotations or {})["sandbox.example.org/degraded"]
    return { status = reason and "Degraded" or "Healthy", message = reason }
---
apiVersion: v1
kind: Secret
metadata:
  name: argocd-secret
  namespace: argocd
  labels: { app.kubernetes.io/part-of: argocd }
# Required, though no argocd-server runs that would sign with it.
stringData: { server.secretkey: unused }
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: { name: default, namespace: argocd }
spec:
  sourceRepos: ['*']
  destinations: [{ server: '*', namespace: '*' }]
  clusterResourceWhitelist: [{ group: '*', kind: '*' }]
