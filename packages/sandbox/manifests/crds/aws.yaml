# The kinds of provider-aws that the database example composes, without their schemas.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: instances.rds.aws.m.upbound.io
spec:
  group: rds.aws.m.upbound.io
  scope: Namespaced
  names: { kind: Instance, plural: instances }
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: securitygroups.ec2.aws.m.upbound.io
spec:
  group: ec2.aws.m.upbound.io
  scope: Namespaced
  names: { kind: SecurityGroup, plural: securitygroups }
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: securitygroupingressrules.ec2.aws.m.upbound.io
spec:
  group: ec2.aws.m.upbound.io
  scope: Namespaced
  names: { kind: SecurityGroupIngressRule, plural: securitygroupingressrules }
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
