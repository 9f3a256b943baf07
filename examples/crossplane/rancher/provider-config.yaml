# The module brings its own backend and provider blocks, so add neither here.
apiVersion: opentofu.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: rancher-cluster
spec:
  # With the cache, a long apply keeps every other Workspace from initialising.
  pluginCache: false
