# Keeps the embedded cluster member on loopback, with no discovery and no usage reports.
hazelcast:
  cluster-name: benchmark
  network:
    port: {port: 5801, auto-increment: true}
    interfaces: {enabled: true, interfaces: [127.0.0.1]}
    join:
      auto-detection: {enabled: false}
      multicast: {enabled: false}
      tcp-ip: {enabled: false}
  properties:
    hazelcast.socket.bind.any: false
    hazelcast.phone.home.enabled: false
    hazelcast.logging.type: log4j2
