# The job of arrays-script.yaml, with no script.
#   stagecoach run arrays.yaml -p brokers=localhost:9092 -p topic=readings -p zookeeper=localhost:2181 -p table=readings
stages:
  - id: readings
    type: kafka-source
    brokers: ${param:brokers}
    topic: ${param:topic}
    format: json
    splitArrays: true
  - id: store
    type: hbase-target
    zookeeper: ${param:zookeeper}
    table: ${param:table}
    family: info
    rowKey: [tagname, time]
    create: true
  - id: rejects
    type: file-target
    input: [readings.errors, store.errors]
    path: rejects.jsonl
