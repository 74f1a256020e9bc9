hazelcast-client:
  cluster-name: benchmark
  network:
    auto-detection: {enabled: false}
    cluster-members: ["127.0.0.1:5801"]
  properties:
    hazelcast.logging.type: log4j2
