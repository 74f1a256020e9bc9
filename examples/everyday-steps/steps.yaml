# The steps that people bring from Kettle, side by side. Make the tables of tables.sql, set DB_PASSWORD, and then:
#   stagecoach run steps.yaml -p url=jdbc:mysql://localhost/test -p user=me
# Each step's rows go to a file in out/.
connections:
  db:
    url: ${param:url}
    user: ${param:user}
    password: ${env:DB_PASSWORD}
stages:
  - {id: users, type: jdbc-source, connection: db, table: user}
  - {id: newer, type: jdbc-source, connection: db, table: user2}
  - {id: hobbies, type: jdbc-source, connection: db, table: hobby}

  - {id: database-lookup, type: jdbc-lookup, input: users, connection: db, table: hobby, keys: [name], fields: [hobby]}
  - {type: file-target, id: database-lookup-out, path: out/database-lookup.csv}

  - {id: lookup, type: lookup, input: users, with: hobbies, keys: [name], fields: [hobby]}
  - {type: file-target, id: lookup-out, path: out/lookup.csv}

  - {id: fuzzy, type: fuzzy-match, input: users, with: newer, keys: [name], max: 1}
  - {type: file-target, id: fuzzy-out, path: out/fuzzy.csv}

  - {id: diff, type: diff, input: newer, with: users, keys: [id]}
  - {type: file-target, id: diff-out, path: out/diff.csv}

  - {id: inner, type: join, input: users, with: newer, keys: [id]}
  - {type: file-target, id: inner-out, path: out/inner.csv}

  - {id: full, type: join, input: users, with: newer, keys: [id], kind: full}
  - {type: file-target, id: full-out, path: out/full.csv}

  - id: ages
    type: group
    input: users
    keys: [type]
    aggregates: {oldest: max(age), youngest: min(age), mean: avg(age), people: count(age)}
  - {type: file-target, id: ages-out, path: out/ages.csv}

  - {id: named, type: regex, input: users, field: name, pattern: 明|三, match: contains}
  - {type: file-target, id: named-out, path: out/named.csv}

  - id: javascript
    type: javascript
    input: users
    script: |
      var age1 = age * id + 100;
      var date = new Date();
  - {type: file-target, id: javascript-out, path: out/javascript.csv}

  - id: java
    type: java
    input: users
    script: |
      public boolean processRow(StepMetaInterface smi, StepDataInterface sdi) throws KettleException {
        Object[] r = getRow();
        if (r == null) {
          setOutputDone();
          return false;
        }
        r = createOutputRow(r, data.outputRowMeta.size());
        get(Fields.Out, "name").setValue(r, get(Fields.In, "name").getString(r) + "123");
        get(Fields.Out, "age1").setValue(r, get(Fields.In, "age").getLong(r) + 100);
        putRow(data.outputRowMeta, r);
        return true;
      }
  - {type: file-target, id: java-out, path: out/java.csv}

  - id: greet
    type: sql
    input: users
    connection: db
    statement: INSERT INTO greeted VALUES (?, ?)
    parameters: [id, name]
