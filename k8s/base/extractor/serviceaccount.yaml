apiVersion: v1
kind: ServiceAccount
metadata:
  name: akin-extractor
