# What Crossplane installs with the Configurations. The compose simulator plays them.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: { name: crossplane-contrib-function-environment-configs }
status: { conditions: [{ type: Healthy, status: 'True' }] }
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: { name: crossplane-contrib-function-kcl }
status: { conditions: [{ type: Healthy, status: 'True' }] }
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: { name: crossplane-contrib-function-auto-ready }
status: { conditions: [{ type: Healthy, status: 'True' }] }
