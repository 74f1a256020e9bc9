# Keeps a warehouse table in line with Debezium's change events. With --follow it goes on.
stages:
  - id: events
    type: kafka-source
    brokers: ${param:brokers}
    topic: ${param:topic}
    format: debezium
    group: warehouse-orders
  - id: warehouse
    type: greenplum-target
    url: ${param:warehouse}
    user: ${param:user}
    password: ${env:WAREHOUSE_PASSWORD}
    table: orders
  - id: unreadable
    type: file-target
    input: events.errors
    path: ${param:errors}
