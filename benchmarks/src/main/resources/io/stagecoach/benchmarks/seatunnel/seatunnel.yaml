seatunnel:
  engine:
    slot-service: {dynamic-slot: true}
    checkpoint:
      interval: 300000
      timeout: 300000
      storage:
        type: localfile
        plugin-config: {namespace: checkpoints/}
