apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: cluster
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: >-
      One API for a cluster from Rancher, Vault or Argo CD, from its kubeconfig
      to its registration.
spec:
  crossplane:
    # Earlier versions drop the root rules that keep fixed fields fixed.
    version: '>=v2.2.0'
  dependsOn:
    # No package is published. Name the registry that you pushed these two to.
    - apiVersion: pkg.crossplane.io/v1
      kind: Configuration
      package: registry.example.org/cluster-registration
      version: '>=v0.1.0,<v0.2.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Configuration
      package: registry.example.org/rancher-cluster
      version: '>=v0.1.0,<v0.2.0'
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
