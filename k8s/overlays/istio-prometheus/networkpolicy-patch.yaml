- op: replace
  path: /spec/ingress/0/ports/0/port
  value: 15020
