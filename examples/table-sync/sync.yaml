# Brings a warehouse table in line with its source, and writes only the rows that differ.
stages:
  - id: copy
    type: greenplum-source
    url: ${param:warehouse}
    user: ${param:warehouseUser}
    password: ${env:WAREHOUSE_PASSWORD}
    table: customers
  - id: original
    type: jdbc-source
    url: ${param:shop}
    user: ${param:shopUser}
    password: ${env:SHOP_PASSWORD}
    table: customers
  - id: compared
    type: diff
    with: copy
    keys: [id]
  - id: changes
    type: set-operation
    field: flag
  - id: warehouse
    type: greenplum-target
    url: ${param:warehouse}
    user: ${param:warehouseUser}
    password: ${env:WAREHOUSE_PASSWORD}
    table: customers
