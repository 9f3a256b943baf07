apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: empty
spec:
  type: none
  steps: []
