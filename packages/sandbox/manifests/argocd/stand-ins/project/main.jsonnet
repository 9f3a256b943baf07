function(cluster) {
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'AppProject',
  metadata: {
    name: cluster,
    // Keeps it until its Applications are gone, which need it to uninstall.
    finalizers: ['resources-finalizer.argocd.argoproj.io'],
  },
  spec: {
    sourceRepos: ['*'],
    destinations: [
      { name: cluster, namespace: '*' },
      // Where parents put their children.
      { server: 'https://kubernetes.default.svc', namespace: 'argocd' },
    ],
  },
}
