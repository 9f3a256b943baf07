apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: addons-ingress-nginx
  namespace: argocd
spec:
  syncPolicy:
    preserveResourcesOnDeletion: true
  generators:
    - merge:
        mergeKeys: [server]
        generators:
          - clusters:
              selector:
                matchLabels: { enable_ingress_nginx: 'true' }
              values: { version: v1.1.0 }
          - clusters:
              selector:
                matchLabels: { environment: prod }
              values: { version: v1.0.0 }
  template:
    metadata:
      name: 'addon-{{name}}-ingress-nginx'
    spec:
      project: default
      source:
        repoURL: '{{metadata.annotations.addons_repo_url}}'
        targetRevision: '{{values.version}}'
        path: addons/ingress-nginx
      destination:
        name: '{{name}}'
        namespace: ingress-nginx
      syncPolicy:
        automated: { prune: true }
        syncOptions: [CreateNamespace=true]
