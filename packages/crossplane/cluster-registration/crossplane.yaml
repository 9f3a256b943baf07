apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: cluster-registration
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: >-
      A typed API that registers Kubernetes clusters with Argo CD through
      clusterbook-operator.
spec:
  crossplane:
    # Earlier versions drop the root rules that keep fixed fields fixed.
    version: '>=v2.2.0'
  dependsOn:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      package: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes
      version: '>=v1.2.0,<v2.0.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: xpkg.crossplane.io/crossplane-contrib/function-environment-configs
      version: '>=v0.7.0,<v0.8.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: xpkg.crossplane.io/crossplane-contrib/function-kcl
      version: '>=v0.12.2,<v0.13.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready
      version: '>=v0.6.5,<v1.0.0'
