apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: database
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: A database for tenants, on Amazon RDS.
spec:
  crossplane:
    version: '>=v2.0.0'
  dependsOn:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      package: xpkg.crossplane.io/crossplane-contrib/provider-aws-rds
      version: '>=v2.0.0,<v3.0.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      package: xpkg.crossplane.io/crossplane-contrib/provider-aws-ec2
      version: '>=v2.0.0,<v3.0.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: xpkg.crossplane.io/crossplane-contrib/function-kcl
      version: '>=v0.12.2,<v0.13.0'
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready
      version: '>=v0.6.5,<v1.0.0'
