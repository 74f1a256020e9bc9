openapi: 3.0.3
info:
  title: Stagecoach
  version: "1"
  description: |
    The API of `stagecoach serve`. Bodies are JSON in UTF-8, of at most 8 MB.

    Every value of a row, and every limit or default of an option, is a JSON string, so that no client rounds it. Only
    counts, positions and ids are JSON numbers. Times are ISO 8601 in UTC. A property that is not `required` is left out
    when it has no value.

    A secret that is written in a pipeline file is read as a mask such as `__hidden_52710__`. Send the mask back, in the
    same option, and it stands for that secret again, as long as the file still has it.
security:
  - token: []
paths:
  /health:
    get:
      operationId: health
      summary: Whether the server and its history work. It needs no token.
      security: []
      responses:
        "200": {description: They do., content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        "503": {description: They don't., content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics in Prometheus's text format.
      responses:
        "200": {description: The metrics., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/openapi.yaml:
    get:
      operationId: description
      summary: This description.
      responses:
        "200": {description: The description., content: {application/yaml: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/server:
    get:
      operationId: server
      summary: What this server is, and what it is doing.
      responses:
        "200": {description: The server., content: {application/json: {schema: {$ref: "#/components/schemas/Server"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/pipelines:
    get:
      operationId: listPipelines
      summary: The pipelines in the folder, by name.
      responses:
        "200":
          description: The pipelines.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/PipelineSummary"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/pipelines/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      operationId: readPipeline
      summary: A pipeline's text, with its secrets masked.
      responses:
        "200": {description: The pipeline., content: {application/json: {schema: {$ref: "#/components/schemas/Pipeline"}}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      operationId: savePipeline
      summary: Creates or replaces a pipeline. It is saved even if it has problems.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Save"}}}
      responses:
        "200":
          description: The pipeline as it now reads. Its masks may differ from those sent, so take this text.
          content: {application/json: {schema: {$ref: "#/components/schemas/Pipeline"}}}
        "409":
          description: "`changed`: the file is not at that `version`, or exists although none was given."
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "422":
          description: >-
            `mask-moved`: a mask is not where it was read, or its stage now names another server.
            `no-precedent`: it uses a variable, file or connection as no file on the server does.
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      operationId: deletePipeline
      summary: Deletes a pipeline's file. Its history and checkpoint stay.
      parameters:
        - {name: version, in: query, schema: {type: string}, description: Refuses unless the file is at this version.}
      responses:
        "204": {description: It is gone.}
        "409":
          description: "`changed` or `already-running`."
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/pipelines/{name}/start:
    parameters:
      - $ref: "#/components/parameters/name"
    post:
      operationId: startPipeline
      summary: Starts the saved pipeline. One that has problems gives a run that ends as `invalid`.
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Start"}}}
      responses:
        "202": {description: The new run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "409":
          description: "`already-running`."
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/pipelines/{name}/stop:
    parameters:
      - $ref: "#/components/parameters/name"
    post:
      operationId: stopPipeline
      summary: Stops the pipeline's run, which rolls back what it has not committed. It answers before the run has ended.
      responses:
        "202": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "409":
          description: "`not-running`."
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/check:
    post:
      operationId: check
      summary: The problems and the graph of a pipeline's text, saved or not. It changes nothing.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}
      responses:
        "200": {description: What was found., content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/preview:
    post:
      operationId: preview
      summary: The first rows at each stage of a pipeline's text, saved or not. No target is written.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}
      responses:
        "200": {description: The rows., content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs:
    get:
      operationId: listRuns
      summary: Runs, the newest first, with those under way.
      parameters:
        - {name: pipeline, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: before, in: query, schema: {type: integer}, description: The `next` of the page before.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50}}
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/RunPage"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: readRun
      summary: A run with its graph and each stage's counts, which are live while it runs.
      responses:
        "200": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/RunDetail"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/stop:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: stopRun
      summary: Stops this run. It answers before the run has ended.
      responses:
        "202": {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
        "409":
          description: "`not-running`."
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/report:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: readReport
      summary: The report, as `stagecoach run --report` writes it.
      responses:
        "200": {description: The report., content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/throughput:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: readThroughput
      summary: Rows a second over the whole run, in at most 300 points. Points are a second apart, and merge as a run grows.
      responses:
        "200":
          description: The points, the oldest first.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Point"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/errors:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: readErrors
      summary: Rejected rows with their reasons. Up to 100 recent ones are kept for each stage, also in the history.
      parameters:
        - {name: stage, in: query, schema: {type: string}}
      responses:
        "200":
          description: The rows, by stage and then the oldest first.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ErrorRow"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/runs/{id}/stages/{stage}/rows:
    parameters:
      - $ref: "#/components/parameters/id"
      - {name: stage, in: path, required: true, schema: {type: string}}
    get:
      operationId: readRows
      summary: >-
        Up to 20 rows that recently left a stage, for each of its outputs but `errors`; for a target, rows that it was
        given. They are a sample, are held in memory only, and last until the pipeline runs again.
      responses:
        "200":
          description: The rows; none if they are no longer held.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Rows"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/stages:
    get:
      operationId: listStages
      summary: Every stage's descriptor, by name.
      responses:
        "200":
          description: The stages.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Stage"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/stages/{type}:
    parameters:
      - {name: type, in: path, required: true, schema: {type: string}}
    get:
      operationId: readStage
      summary: One stage's descriptor.
      responses:
        "200": {description: The stage., content: {application/json: {schema: {$ref: "#/components/schemas/Stage"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/settings:
    get:
      operationId: listSettings
      summary: A pipeline's own settings, such as `errorLimit` and `schedule`, described as a stage's options are.
      responses:
        "200":
          description: The settings.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Option"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/libraries:
    get:
      operationId: listLibraries
      summary: The libraries with their permissions, what could not be loaded, and recent denials.
      responses:
        "200": {description: The libraries., content: {application/json: {schema: {$ref: "#/components/schemas/Libraries"}}}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    name:
      name: name
      in: path
      required: true
      description: The file's name without `.yaml` or `.yml`.
      schema: {type: string, pattern: "^[\\p{L}\\d_][\\p{L}\\d_.-]{0,99}$"}
    id: {name: id, in: path, required: true, schema: {type: integer}}
  responses:
    Error:
      description: >-
        400 `bad-request`, 401 `unauthorized`, 403 `foreign-host` or `foreign-origin`, 404 `not-found`, 405 `wrong-method`,
        413 `too-large`, 429 `busy`, 500 `internal`, or 503 `stopping`.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string, description: For a person to read.}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [up, down]}
    Server:
      type: object
      required: [version, started, now, folder, running, generation]
      properties:
        version: {type: string}
        started: {type: string, format: date-time}
        now: {type: string, format: date-time}
        folder: {type: string, description: Where the pipelines are.}
        running: {type: integer, description: Runs under way.}
        generation: {type: integer, description: Rises whenever the libraries or the policy are read anew.}
    PipelineSummary:
      type: object
      required: [name, version, modified, stages, parameters, problems]
      properties:
        name: {type: string}
        version: {type: string, description: Changes with the file's content.}
        modified: {type: string, format: date-time}
        stages: {type: array, items: {type: string}, description: "The stages' types, in the order of the file."}
        parameters: {type: array, items: {type: string}, description: "The names in its `${param:...}` references."}
        problems: {type: integer, description: "How many problems show without connecting, other than unset parameters."}
        schedule: {$ref: "#/components/schemas/Schedule"}
        lastRun: {$ref: "#/components/schemas/Run"}
    Schedule:
      type: object
      description: "From the file's `schedule: {cron: ..., timeZone: ..., parameters: {...}}`, if it is sound."
      required: [cron, timeZone]
      properties:
        cron: {type: string}
        timeZone: {type: string}
        next: {type: string, format: date-time}
    Pipeline:
      type: object
      required: [name, version, text, summary, graph]
      properties:
        name: {type: string}
        version: {type: string}
        text: {type: string}
        summary: {$ref: "#/components/schemas/PipelineSummary"}
        graph: {$ref: "#/components/schemas/Graph"}
    Save:
      type: object
      required: [text]
      properties:
        text: {type: string, description: At most 3 MB.}
        version: {type: string, description: The version that was edited. Leave it out to create a pipeline.}
    Start:
      type: object
      properties:
        parameters: {type: object, additionalProperties: {type: string}}
        follow: {type: boolean, default: false, description: Keeps polling incremental sources until it is stopped.}
        runId: {type: string, description: Names the run. Repeating a finished one does nothing.}
        restart:
          type: string
          enum: [when-safe, resume, afresh, commit-landed, commit-lost]
          default: when-safe
          description: Answers a run that stopped to ask, as `--resume`, `--restart` and `--commit-landed` do.
    Draft:
      type: object
      description: A pipeline to check or preview. Give `name`, `text` or both.
      properties:
        name: {type: string, description: "The pipeline whose secrets the masks stand for; without `text`, its saved text is used."}
        text: {type: string}
        parameters: {type: object, additionalProperties: {type: string}}
        connect:
          type: boolean
          default: true
          description: For a check. With false no stage's code runs, which is quick enough to do while someone types.
        rows: {type: integer, minimum: 1, maximum: 200, default: 20, description: "For a preview, how many of each source."}
    Problem:
      type: object
      required: [message, line, column]
      properties:
        message: {type: string}
        line: {type: integer, description: From 1; 0 if it has no place.}
        column: {type: integer}
        file: {type: string, description: "Only if the place is in another file, such as that of the connections."}
        stage: {type: string, description: The id of the stage at that place.}
        option: {type: string, description: "The option at that place; without `stage`, the setting."}
    Graph:
      type: object
      description: As much as can be read, whatever the problems. It is empty if the text is not YAML.
      required: [stages, edges]
      properties:
        stages: {type: array, items: {$ref: "#/components/schemas/GraphStage"}}
        edges: {type: array, items: {$ref: "#/components/schemas/Edge"}}
    GraphStage:
      type: object
      required: [id, type, line]
      properties:
        id: {type: string}
        type: {type: string}
        kind: {$ref: "#/components/schemas/Kind"}
        line: {type: integer}
    Edge:
      type: object
      description: Both ends are stages of the graph.
      required: [from, output, to, side]
      properties:
        from: {type: string}
        output: {type: string, description: "`main`, `errors`, `events` or one that the stage declares."}
        to: {type: string}
        side: {type: boolean, description: "Whether it is the second input, named in `with`."}
    Kind:
      type: string
      enum: [source, processor, target]
      description: Left out of a graph's stage whose type is not installed.
    Check:
      type: object
      required: [problems, notes, outage, graph, parameters]
      properties:
        problems: {type: array, items: {$ref: "#/components/schemas/Problem"}}
        notes: {type: array, items: {type: string}, description: "Each target's guarantee, and what could not be checked."}
        outage: {type: boolean, description: Whether a problem is a server that could not be reached.}
        graph: {$ref: "#/components/schemas/Graph"}
        parameters: {type: array, items: {type: string}, description: "The names in its `${param:...}` references."}
        schedule: {$ref: "#/components/schemas/Schedule"}
    Preview:
      type: object
      required: [status, problems, graph, outputs, errors]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        message: {type: string, description: Why it did not succeed.}
        problems: {type: array, items: {$ref: "#/components/schemas/Problem"}}
        graph: {$ref: "#/components/schemas/Graph"}
        outputs:
          type: array
          items: {$ref: "#/components/schemas/Rows"}
          description: Each output but `errors`, also one without rows if its fields are known. A target has what it would be given.
        errors: {type: array, items: {$ref: "#/components/schemas/ErrorRow"}}
    Rows:
      type: object
      description: Rows of one output and dataset, with their schema.
      required: [stage, output, dataset, fields, rows]
      properties:
        stage: {type: string}
        output: {type: string, description: "`main` or a declared output; `input` for what a target is given."}
        dataset: {type: string, description: "The table or file that they are from; may be empty."}
        fields: {type: array, items: {$ref: "#/components/schemas/Field"}}
        rows: {type: array, items: {$ref: "#/components/schemas/Row"}}
    Field:
      type: object
      required: [name, type, nullable, key]
      properties:
        name: {type: string}
        type: {type: string, example: "decimal(10,2)"}
        nullable: {type: boolean}
        key: {type: boolean}
    Row:
      type: object
      required: [operation, values]
      properties:
        operation: {type: string, enum: [insert, update, upsert, delete]}
        values:
          type: array
          items: {type: string, nullable: true}
          description: One for each field, as text of at most 1,000 characters and then `...`.
        absent: {type: array, items: {type: integer}, description: "The indexes of fields that the row lacks, which is not NULL."}
    ErrorRow:
      type: object
      required: [stage, code, message, fields, values]
      properties:
        stage: {type: string}
        code: {type: string}
        field: {type: string, description: The field at fault.}
        message: {type: string}
        fields: {type: array, items: {type: string}, description: The names of the row's own fields.}
        values: {type: array, items: {type: string, nullable: true}}
    Status:
      type: string
      enum: [running, succeeded, failed, invalid, stopped, interrupted, skipped]
      description: >-
        `interrupted`: the server ended first, and a later run `resumes` this one. `skipped`: its time came while the
        pipeline was running.
    Run:
      type: object
      required: [id, pipeline, status, stopping, trigger, follow, parameters, started, seconds, read, written, errors]
      properties:
        id: {type: integer}
        pipeline: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        stopping: {type: boolean, description: "It was told to stop, and is still running."}
        trigger: {type: string, enum: [api, schedule, resume]}
        resumes: {type: integer, description: The interrupted run that this one continues.}
        follow: {type: boolean}
        runId: {type: string}
        parameters: {type: object, additionalProperties: {type: string}, description: With secrets masked.}
        started: {type: string, format: date-time}
        ended: {type: string, format: date-time}
        seconds: {type: number}
        code: {type: string, description: Names the kind of failure.}
        message: {type: string}
        read: {type: integer, description: By all sources.}
        written: {type: integer, description: Committed by all targets.}
        errors: {type: integer, description: Rejected by all stages.}
        rate: {type: number, description: "Rows read a second just now, while it runs."}
    RunPage:
      type: object
      required: [runs]
      properties:
        runs: {type: array, items: {$ref: "#/components/schemas/Run"}}
        next: {type: integer, description: The `before` of the next page; left out of the last.}
    RunDetail:
      type: object
      required: [run, graph, stages]
      properties:
        run: {$ref: "#/components/schemas/Run"}
        graph: {$ref: "#/components/schemas/Graph"}
        stages: {type: array, items: {$ref: "#/components/schemas/StageCounts"}}
    StageCounts:
      type: object
      required: [id, kind, read, written, errors, rate, counters]
      properties:
        id: {type: string}
        kind: {$ref: "#/components/schemas/Kind"}
        read: {type: integer}
        written: {type: integer, description: "For a target, committed rows."}
        errors: {type: integer}
        rate: {type: number, description: Rows read a second just now; 0 once the run has ended.}
        expected: {type: integer, description: "How many rows a source expects to read, if it knows."}
        guarantee: {type: string}
        counters: {type: object, additionalProperties: {type: string}, description: What the stage counted itself.}
    Point:
      type: object
      description: Rows a second since the point before.
      required: [time, read, written, errors]
      properties:
        time: {type: string, format: date-time}
        read: {type: number, description: By all sources.}
        written: {type: number, description: "Taken by all targets, committed or not."}
        errors: {type: number}
    Report:
      type: object
      required: [status, pipeline, started, seconds, stages, errorRows]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        pipeline: {type: string}
        runId: {type: string}
        code: {type: string}
        message: {type: string}
        started: {type: string, format: date-time}
        seconds: {type: number}
        stages:
          type: object
          additionalProperties:
            type: object
            required: [read, written, errors]
            properties:
              read: {type: integer}
              written: {type: integer}
              errors: {type: integer}
              guarantee: {type: string}
              counters: {type: object, additionalProperties: {type: integer}}
        errorRows: {type: array, items: {type: object, additionalProperties: {type: string, nullable: true}}}
    Stage:
      type: object
      required: [name, kind, library, sideInput, summary, doc, options]
      properties:
        name: {type: string}
        kind: {$ref: "#/components/schemas/Kind"}
        library: {type: string}
        sideInput: {type: boolean, description: "Whether it reads a second input, named in `with`."}
        summary: {type: string}
        doc: {type: string, description: "Plain text, with blank lines between paragraphs and code in backticks."}
        options: {type: array, items: {$ref: "#/components/schemas/Option"}}
    Option:
      type: object
      required: [name, doc, type, required, secret, tuning, switch]
      properties:
        name: {type: string}
        doc: {type: string}
        type: {$ref: "#/components/schemas/OptionType"}
        required: {type: boolean}
        secret: {type: boolean, description: By its type or its name.}
        tuning: {type: boolean, description: Whether it can change without changing the rows.}
        switch: {type: boolean, description: A record for which `true` and `false` may stand.}
        default: {type: string, description: As a pipeline would write it.}
        min: {type: string}
        max: {type: string}
    OptionType:
      type: object
      required: [kind, description]
      properties:
        kind:
          type: string
          enum: [text, boolean, int, long, double, decimal, duration, path, uri, charset, secret, template, keys, any, enum, list, map, record]
          description: "`template` is text such as SQL or a script. `keys` is a list of names or a map of names."
        description: {type: string, description: The type in a user's words.}
        values: {type: array, items: {type: string}, description: Of an enum.}
        element: {$ref: "#/components/schemas/OptionType"}
        options: {type: array, items: {$ref: "#/components/schemas/Option"}, description: Of a record.}
    Libraries:
      type: object
      required: [generation, libraries, problems, denials]
      properties:
        generation: {type: integer}
        libraries: {type: array, items: {$ref: "#/components/schemas/Library"}}
        problems: {type: array, items: {$ref: "#/components/schemas/LoadProblem"}}
        policyProblem: {type: string, description: Why the policy's files are not in force. The last good policy is.}
        denials: {type: array, items: {$ref: "#/components/schemas/Denial"}, description: "The last 200, the newest first."}
    Library:
      type: object
      required: [id, origin, loaded, jars, stages, permissions]
      properties:
        id: {type: string}
        origin: {type: string, enum: [bundled, user]}
        loaded: {type: string, format: date-time}
        jars: {type: array, items: {type: string}}
        stages: {type: array, items: {type: string}}
        permissions: {type: array, items: {type: string}, description: "What the policy grants it, each as the policy file writes it."}
    LoadProblem:
      type: object
      required: [library, message]
      properties:
        library: {type: string, description: "Its id, or the name of the archive."}
        message: {type: string}
    Denial:
      type: object
      required: [time, library, permission, count]
      properties:
        time: {type: string, format: date-time, description: Of the latest.}
        library: {type: string}
        pipeline: {type: string}
        stage: {type: string}
        permission: {type: string, description: "What was missing, as the policy file would grant it."}
        count: {type: integer}
