# Each message is an array of readings, like those in arrays.jsonl. A StreamSets script makes a row of each.
#   stagecoach run arrays-script.yaml -p brokers=localhost:9092 -p topic=readings -p zookeeper=localhost:2181 -p table=readings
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
          var readings = records[i].value;
          log.info('a message of ' + readings.length + ' readings');
          for (var j = 0; j < readings.length; j++) {
            var made = sdcFunctions.createRecord(true);
            made.value = sdcFunctions.createMap(false);
            made.value.rowkey = readings[j].tagname.trim() + '_' + readings[j].time;
            made.value.value = readings[j].value;
            made.value.status = readings[j].status;
            output.write(made);
          }
        } catch (e) {
          error.write(records[i], e);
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
