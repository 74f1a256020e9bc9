# Each message is a reading, like those in objects.jsonl. A StreamSets script makes its row key.
#   stagecoach run objects-script.yaml -p brokers=localhost:9092 -p topic=readings -p zookeeper=localhost:2181 -p table=readings
stages:
  - id: readings
    type: kafka-source
    brokers: ${param:brokers}
    topic: ${param:topic}
    format: json
  - id: key
    type: javascript
    script: |
      var records = sdc.records;
      for (var i = 0; i < records.length; i++) {
        try {
          var reading = records[i].value;
          var made = sdc.createRecord(records[i].sourceId + ':keyed');
          made.value = sdc.createMap(false);
          made.value['rowkey'] = reading['tagname'].trim() + '_' + reading['time'];
          made.value['value'] = reading['value'];
          made.value['status'] = reading['status'];
          sdc.output.write(made);
        } catch (e) {
          sdc.error.write(records[i], e);
        }
      }
  - id: store
    type: hbase-target
    zookeeper: ${param:zookeeper}
    table: ${param:table}
    family: info
    rowKey: [rowkey]
    create: true
  - id: rejects
    type: file-target
    input: [readings.errors, key.errors, store.errors]
    path: rejects.jsonl
