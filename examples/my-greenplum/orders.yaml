# Applies the new lines of order_changes(seq, op, id, amount) to orders(seq, id, amount).
stages:
  - id: changes
    type: my-greenplum-source
    url: ${param:url}
    user: ${param:user}
    password: ${env:DB_PASSWORD}
    query: select seq, op, id, amount from order_changes
    incremental: seq
  - type: set-operation
    field: op
  - id: orders
    type: my-greenplum-target
    url: ${param:url}
    user: ${param:user}
    password: ${env:DB_PASSWORD}
    table: orders
    keys: [id]
    mode: ${param:mode}
  - type: file-target
    input: orders.errors
    path: '-'
    format: jsonl
