# Generated clients need this of the document: no path is a $ref, every operation has an id, a free-form object says
# additionalProperties, an enum has a type, a number that can pass 2^31 is int64, and JSON is the first type of a body.
openapi: 3.1.0
info:
  title: Turnbook
  version: "@project.version@"
  description: >-
    Send OpenTelemetry traces, import transcripts, and read the conversations that they make.
    A trailing slash makes no difference. An unknown query parameter is a 400, and so is a repeated one other than metadata.
    Bodies hold at most 10 MiB, before and after decompression. Exports to /v1/traces, /v1/logs and /tracer/v1/traces hold 64 MiB.
tags:
  - name: Traces
  - name: Conversations
  - name: Issues
  - name: Review
  - name: Audit
  - name: Tests
  - name: Suites
  - name: Erasure
  - name: Integrations
  - name: Sync
  - name: Alerts
  - name: Judges
  - name: Access
  - name: Prices
  - name: Rebuilds
  - name: Server

paths:
  /v1/traces:
    post:
      operationId: sendTraces
      tags: [Traces]
      summary: Send traces
      description: The answer follows once the spans are on disk. They merge in the background.
      security: [{ key: [ingest] }]
      parameters: [{ $ref: "#/components/parameters/contentEncoding" }]
      requestBody: { $ref: "#/components/requestBodies/Export" }
      responses:
        "200": { $ref: "#/components/responses/Exported" }
        default: { $ref: "#/components/responses/OtlpError" }
  /traces:
    post:
      operationId: sendTracesToVoxliPath
      tags: [Traces]
      summary: Send traces to Voxli's path
      description: The same as /v1/traces, with a limit of 10 MiB.
      security: [{ key: [ingest] }]
      parameters: [{ $ref: "#/components/parameters/contentEncoding" }]
      requestBody: { $ref: "#/components/requestBodies/Export" }
      responses:
        "200": { $ref: "#/components/responses/Exported" }
        default: { $ref: "#/components/responses/OtlpError" }
  /traces/v1/traces:
    post:
      operationId: sendTracesToVoxliBase
      tags: [Traces]
      summary: Send traces with Voxli's path as the base URL
      description: The same as /v1/traces, with a limit of 10 MiB.
      security: [{ key: [ingest] }]
      parameters: [{ $ref: "#/components/parameters/contentEncoding" }]
      requestBody: { $ref: "#/components/requestBodies/Export" }
      responses:
        "200": { $ref: "#/components/responses/Exported" }
        default: { $ref: "#/components/responses/OtlpError" }
  /tracer/v1/traces:
    post:
      operationId: sendTracesFromTraceAi
      tags: [Traces]
      summary: Send traces from traceAI
      description: The same as /v1/traces, and it also takes the key as X-Api-Key.
      security: [{ key: [ingest] }, { traceAiKey: [ingest] }]
      parameters: [{ $ref: "#/components/parameters/contentEncoding" }]
      requestBody: { $ref: "#/components/requestBodies/Export" }
      responses:
        "200": { $ref: "#/components/responses/Exported" }
        default: { $ref: "#/components/responses/OtlpError" }
  /v1/logs:
    post:
      operationId: sendLogs
      tags: [Traces]
      summary: Send logs
      description: GenAI log events, AgentCore's message bodies and Claude Code's replies, tool results and requests are joined to their spans. Other logs are acknowledged and dropped.
      security: [{ key: [ingest] }]
      parameters: [{ $ref: "#/components/parameters/contentEncoding" }]
      requestBody: { $ref: "#/components/requestBodies/ExportLogs" }
      responses:
        "200": { $ref: "#/components/responses/Exported" }
        default: { $ref: "#/components/responses/OtlpError" }
  /traces/v1/logs:
    post:
      operationId: sendLogsToVoxliBase
      tags: [Traces]
      summary: Send logs with Voxli's path as the base URL
      description: The same as /v1/logs, with a limit of 10 MiB.
      security: [{ key: [ingest] }]
      parameters: [{ $ref: "#/components/parameters/contentEncoding" }]
      requestBody: { $ref: "#/components/requestBodies/ExportLogs" }
      responses:
        "200": { $ref: "#/components/responses/Exported" }
        default: { $ref: "#/components/responses/OtlpError" }

  /traces/{traceId}:
    get:
      operationId: getTrace
      tags: [Traces]
      summary: Read a trace as it was received, held spans too
      security: [{ key: [read] }]
      parameters:
        - { name: traceId, in: path, required: true, schema: { type: string, pattern: "^[0-9a-fA-F]{32}$" } }
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The winning copy of each span with its log events, as OTLP JSON.
          content: { application/json: { schema: { $ref: "#/components/schemas/OtlpTraces" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations:
    get:
      operationId: listConversations
      x-group-parameters: true
      tags: [Conversations]
      summary: List conversations
      security: [{ key: [read] }]
      parameters:
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/failed"
        - $ref: "#/components/parameters/differs"
        - $ref: "#/components/parameters/signal"
        - $ref: "#/components/parameters/cause"
        - $ref: "#/components/parameters/failedStep"
        - $ref: "#/components/parameters/reimported"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/model"
        - $ref: "#/components/parameters/turnFrom"
        - $ref: "#/components/parameters/turnTo"
        - $ref: "#/components/parameters/turnBy"
        - $ref: "#/components/parameters/turnKey"
        - $ref: "#/components/parameters/turnFailed"
        - $ref: "#/components/parameters/turnScore"
        - $ref: "#/components/parameters/failure"
        - $ref: "#/components/parameters/userId"
        - $ref: "#/components/parameters/agentName"
        - $ref: "#/components/parameters/agentVersion"
        - $ref: "#/components/parameters/environment"
        - $ref: "#/components/parameters/channel"
        - $ref: "#/components/parameters/intent"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/score"
        - $ref: "#/components/parameters/scoreLabel"
        - $ref: "#/components/parameters/scoreMin"
        - $ref: "#/components/parameters/scoreMax"
        - $ref: "#/components/parameters/reviewedBy"
        - $ref: "#/components/parameters/notReviewedBy"
        - $ref: "#/components/parameters/metadata"
        - { name: sort, in: query, schema: { type: string, enum: [start, cost, duration, turns, attention], default: start }, description: "The greatest first, and conversations without a value last." }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page. Follow nextCursor until it is null.
          content: { application/json: { schema: { $ref: "#/components/schemas/ConversationPage" } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: importTranscript
      tags: [Conversations]
      summary: Import the transcript that the user saw
      description: It replaces earlier messages, imported or built. The id and the traces stay.
      security: [{ key: [ingest] }]
      parameters:
        - name: If-Match
          in: header
          schema: { type: string, examples: ['"3"'] }
          description: A version in quotes. The answer is 412 if another import changed messages, instructions or metadata after it.
        - $ref: "#/components/parameters/contentEncoding"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Import" } } }
      responses:
        "200":
          description: The conversation existed.
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportReceipt" } } }
        "201":
          description: The conversation is new.
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportReceipt" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/lookup:
    post:
      operationId: lookUpConversation
      tags: [Conversations]
      summary: Find a conversation by its chat id, reading Langfuse and LangSmith first if it has no traces
      security: [{ key: [read] }]
      parameters: [{ $ref: "#/components/parameters/consistent" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [externalId]
              properties:
                externalId: { type: [string, integer] }
      responses:
        "200":
          description: The conversation. A chat that is nowhere is a 404, an erased one a 410, and one that a failing connection may have a 503.
          headers:
            ETag: { description: "The version in quotes. Once the workspace has set prices, a hyphen and their revision follow it.", schema: { type: string } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Conversation" } } }
        default: { $ref: "#/components/responses/Problem" }

  /mcp:
    post:
      operationId: mcp
      x-access-log: false
      tags: [Conversations]
      summary: Send a message of the Model Context Protocol, with which assistants read conversations
      description: Streamable HTTP without sessions. Each tool call is an entry of the access log, under the tool's name.
      security: [{ key: [read] }]
      parameters:
        - { name: MCP-Protocol-Version, in: header, schema: { type: string }, description: The version that initialize answered. }
        - $ref: "#/components/parameters/consistent"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [jsonrpc, method]
              properties:
                jsonrpc: { type: string, const: "2.0" }
                id: { type: [string, integer], description: Left out of a notification. }
                method: { type: string, examples: [initialize, tools/list, tools/call] }
                params: { type: object, additionalProperties: true }
      responses:
        "200":
          description: The JSON-RPC response. A tool that refuses gives a result with isError.
          content:
            application/json:
              schema:
                type: object
                required: [jsonrpc, id]
                properties:
                  jsonrpc: { type: string, const: "2.0" }
                  id: { type: [string, integer] }
                  result: { type: object, additionalProperties: true }
                  error: { type: object, required: [code, message], properties: { code: { type: integer }, message: { type: string }, data: {} } }
        "202": { description: The message was a notification. }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}:
    get:
      operationId: getConversation
      tags: [Conversations]
      summary: Read a conversation with its messages and turns
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: version, in: query, schema: { type: integer }, description: Read it as it was at this version. }
        - { name: asOf, in: query, schema: { $ref: "#/components/schemas/Time" }, description: Read it as it was at this time. }
        - $ref: "#/components/parameters/detail"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The conversation, streamed.
          headers:
            ETag: { description: The version in quotes., schema: { type: string } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Conversation" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: eraseConversation
      tags: [Erasure]
      summary: Erase a conversation, and block its chat id
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200": { $ref: "#/components/responses/Receipt" }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/turns:
    get:
      operationId: listTurns
      tags: [Conversations]
      summary: List a conversation's turns, oldest first
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/detail"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/TurnPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/scores:
    post:
      operationId: recordScore
      tags: [Conversations]
      summary: Score a conversation, a turn, a step or an imported message
      description: It replaces the same author's score with the same name and target.
      security: [{ key: [ingest] }, { key: [review] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/contentEncoding"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ScoreRequest" } } }
      responses:
        "200":
          description: The conversation's id and new version.
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportReceipt" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/scores/{name}:
    delete:
      operationId: withdrawScore
      tags: [Conversations]
      summary: Withdraw a score of your own
      description: Give the target that the score was posted with. Without such a score of yours, the answer is 404.
      security: [{ key: [ingest] }, { key: [review] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: name, in: path, required: true, schema: { type: string } }
        - { name: traceId, in: query, schema: { type: string } }
        - { name: spanId, in: query, schema: { type: string } }
        - { name: turnIndex, in: query, schema: { type: integer, minimum: 0 } }
        - { name: messageIndex, in: query, schema: { type: integer, minimum: 0 } }
        - { name: earlierVersion, in: query, schema: { type: integer, minimum: 0 }, description: "For a score with an earlierMessage: its version, with its index as messageIndex." }
      responses:
        "200":
          description: The conversation's id and new version.
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportReceipt" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/comments:
    post:
      operationId: postComment
      tags: [Review]
      summary: Comment on a conversation, a turn or an imported message
      security: [{ key: [review] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/contentEncoding"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CommentRequest" } } }
      responses:
        "200":
          description: The conversation's id and new version, and the comment's id.
          content: { application/json: { schema: { $ref: "#/components/schemas/CommentReceipt" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/comments/{commentId}:
    delete:
      operationId: withdrawComment
      tags: [Review]
      summary: Withdraw a comment of your own
      security: [{ key: [review] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: commentId, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The conversation's id and new version, and the comment's id.
          content: { application/json: { schema: { $ref: "#/components/schemas/CommentReceipt" } } }
        default: { $ref: "#/components/responses/Problem" }

  /labels:
    get:
      operationId: getLabels
      x-access-log: false
      tags: [Review]
      summary: Read the label sets that reviewers choose from
      security: [{ key: [read] }]
      responses:
        "200":
          description: The sets in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/LabelSets" } } }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: replaceLabels
      tags: [Review]
      summary: Replace the workspace's label sets
      description: No sets bring back the built-in one. Scores that were given stay as they are.
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/LabelSets" } } }
      responses:
        "200":
          description: The sets now in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/LabelSets" } } }
        default: { $ref: "#/components/responses/Problem" }

  /agreement:
    get:
      operationId: getAgreement
      x-group-parameters: true
      tags: [Review]
      summary: Tell how far the authors of a score agree, pair by pair
      security: [{ key: [read] }]
      parameters:
        - { name: score, in: query, required: true, schema: { type: string }, description: The name of the scores to compare. }
        - { name: a, in: query, schema: { type: string }, description: "Only the pairs of this author, or of me." }
        - { name: b, in: query, schema: { type: string }, description: "The other author, or me." }
        - { name: judge, in: query, schema: { type: string }, description: "A judge's name. Its verdicts take the place of a, and each score counts as pass or fail." }
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/failed"
        - $ref: "#/components/parameters/differs"
        - $ref: "#/components/parameters/signal"
        - $ref: "#/components/parameters/cause"
        - $ref: "#/components/parameters/failedStep"
        - $ref: "#/components/parameters/reimported"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/model"
        - $ref: "#/components/parameters/turnFrom"
        - $ref: "#/components/parameters/turnTo"
        - $ref: "#/components/parameters/turnBy"
        - $ref: "#/components/parameters/turnKey"
        - $ref: "#/components/parameters/turnFailed"
        - $ref: "#/components/parameters/turnScore"
        - $ref: "#/components/parameters/failure"
        - $ref: "#/components/parameters/userId"
        - $ref: "#/components/parameters/agentName"
        - $ref: "#/components/parameters/agentVersion"
        - $ref: "#/components/parameters/environment"
        - $ref: "#/components/parameters/channel"
        - $ref: "#/components/parameters/intent"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/scoreLabel"
        - $ref: "#/components/parameters/scoreMin"
        - $ref: "#/components/parameters/scoreMax"
        - $ref: "#/components/parameters/reviewedBy"
        - $ref: "#/components/parameters/notReviewedBy"
        - $ref: "#/components/parameters/metadata"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: Each pair of authors who scored a subject in common.
          content: { application/json: { schema: { $ref: "#/components/schemas/AgreementReport" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/questions:
    post:
      operationId: askQuestion
      tags: [Conversations]
      summary: Have a model answer a question about a conversation
      description: >-
        Sends the conversation to the model, which may read more of the workspace with MCP's tools.
        Nothing is stored. A 502 or 503 names the model's failure or the limit that was reached.
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/contentEncoding"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              title: Question
              type: object
              required: [question, integration, model]
              properties:
                question: { type: string, maxLength: 2000 }
                integration: { type: string, description: An id from /model-connections. }
                model: { type: string, maxLength: 200, description: The provider's name for the model. }
      responses:
        "200":
          description: The answer.
          content:
            application/json:
              schema:
                title: QuestionAnswer
                type: object
                required: [answer, modelWritten, model, evidence, tokens]
                properties:
                  answer: { type: string, description: "The model's words, masked but not checked. Show them as text." }
                  modelWritten: { type: boolean, description: Always true. }
                  model: { type: string }
                  evidence:
                    type: array
                    description: Those of the model's quotes that the conversation has.
                    items:
                      title: Citation
                      type: object
                      required: [quote]
                      properties:
                        quote: { type: string }
                        messageIndex: { type: integer, description: Absent for the instructions and for a step that no message shows. }
                        traceId: { type: string, description: A trace of its turn. }
                        turnIndex: { type: integer, description: "Which of the trace's turns has the message, from 0." }
                        spanId: { type: string, description: The step that has the words. }
                  tokens:
                    title: QuestionTokens
                    type: object
                    description: Of all calls for this question. Estimated where the provider gave no count.
                    required: [input, output]
                    properties:
                      input: { type: integer, format: int64 }
                      output: { type: integer, format: int64 }
                  shortened: { type: string, description: How the conversation was cut to fit the model. }
        default: { $ref: "#/components/responses/Problem" }

  /model-connections:
    get:
      operationId: listModelConnections
      x-access-log: false
      tags: [Integrations]
      summary: List the connections that a question may name, oldest first
      security: [{ key: [read] }]
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                title: ModelConnections
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      title: ModelConnection
                      type: object
                      required: [id, name, type]
                      properties:
                        id: { type: string }
                        name: { type: string }
                        type: { type: string, enum: [openai, anthropic] }
        default: { $ref: "#/components/responses/Problem" }

  /judges/{id}/trials/estimate:
    post:
      operationId: estimateTrial
      tags: [Judges]
      summary: Tell what a trial would take, without calling a model
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TrialRequest" } } }
      responses:
        "200":
          description: The estimate.
          content: { application/json: { schema: { $ref: "#/components/schemas/TrialEstimate" } } }
        default: { $ref: "#/components/responses/Problem" }

  /judges/{id}/trials:
    post:
      operationId: startTrial
      tags: [Judges]
      summary: Run a version on past conversations, and publish nothing
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TrialRequest" } } }
      responses:
        "201":
          description: The trial, which runs in the background.
          content: { application/json: { schema: { $ref: "#/components/schemas/Trial" } } }
        default: { $ref: "#/components/responses/Problem" }
    get:
      operationId: listTrials
      tags: [Judges]
      summary: List a judge's latest five trials, newest first
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/TrialList" } } }
        default: { $ref: "#/components/responses/Problem" }

  /judges/{id}/trials/{trial}:
    get:
      operationId: getTrial
      tags: [Judges]
      summary: Read a trial's verdicts, beside the published ones and the reviewers' scores
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: trial, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The trial as it stands.
          content: { application/json: { schema: { $ref: "#/components/schemas/TrialReport" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteTrial
      tags: [Judges]
      summary: End a trial, and delete it with its verdicts
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: trial, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The trial as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Trial" } } }
        default: { $ref: "#/components/responses/Problem" }

  /judges/{id}/trials/{trial}/cancel:
    post:
      operationId: cancelTrial
      tags: [Judges]
      summary: End a trial, and keep its verdicts
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: trial, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The trial.
          content: { application/json: { schema: { $ref: "#/components/schemas/Trial" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/diff:
    get:
      operationId: diffConversation
      tags: [Conversations]
      summary: Compare two versions of a conversation
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: from, in: query, required: true, schema: { type: integer } }
        - { name: to, in: query, schema: { type: integer }, description: The latest version by default. }
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The messages, instructions, metadata and start that differ, and what has expired.
          content: { application/json: { schema: { $ref: "#/components/schemas/Diff" } } }
        default: { $ref: "#/components/responses/Problem" }

  /erasures:
    post:
      operationId: eraseMatching
      tags: [Erasure]
      summary: Erase a chat id, or all chats of a user id or metadata value
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Exactly one of externalId, userId and metadata.
              properties:
                externalId: { type: string }
                userId: { type: string }
                # Nullable, or a Java client would send {} when it is not set.
                metadata: { type: [object, "null"], additionalProperties: true, minProperties: 1, maxProperties: 1, description: "A key, with dots for nested objects, and its value." }
                dryRun: { type: boolean, default: false }
                reference: { type: string, maxLength: 100, description: "Such as a ticket number. It outlives the erasure, so it must not name the person." }
      responses:
        "200": { $ref: "#/components/responses/Receipt" }
        default: { $ref: "#/components/responses/Problem" }
    get:
      operationId: listErasures
      tags: [Erasure]
      summary: List each erased conversation's latest erasure, by id
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Erasure" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /erasures/{id}:
    delete:
      operationId: liftErasure
      tags: [Erasure]
      summary: Let an erased conversation's chat id be used again
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "204": { description: The block is lifted. Nothing comes back. }
        default: { $ref: "#/components/responses/Problem" }

  /audit/erasures:
    get:
      operationId: listErasureReceipts
      tags: [Erasure]
      summary: List the requests for erasure, newest first
      security: [{ key: [admin] }]
      parameters:
        - { name: reference, in: query, schema: { type: string }, description: The whole reference. }
        - { name: actor, in: query, schema: { type: string }, description: The name of a key or a person. }
        - { name: from, in: query, schema: { $ref: "#/components/schemas/Time" }, description: At or after this time. }
        - { name: to, in: query, schema: { $ref: "#/components/schemas/Time" }, description: Before this time. }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items:
                    type: array
                    items:
                      title: ErasureSummary
                      type: object
                      required: [request, conversations, heldTraces]
                      properties:
                        request: { $ref: "#/components/schemas/ErasureRequest" }
                        conversations: { type: integer }
                        heldTraces: { type: integer }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /audit/erasures/{id}:
    get:
      operationId: getErasureReceipt
      tags: [Erasure]
      summary: Get the receipt of a request for erasure, in the form that restore takes
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/consistent"
      responses:
        "200": { $ref: "#/components/responses/Receipt" }
        default: { $ref: "#/components/responses/Problem" }

  /access-requests:
    post:
      operationId: answerAccessRequest
      tags: [Erasure]
      summary: Download every version of all that an erasure would erase
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              title: AccessRequest
              type: object
              description: Exactly one of externalId, userId and metadata.
              properties:
                externalId: { type: string }
                userId: { type: string }
                metadata: { type: [object, "null"], additionalProperties: true, minProperties: 1, maxProperties: 1, description: "A key, with dots for nested objects, and its value." }
      responses:
        "200":
          description: JSON Lines, whole if the last line has the type end; docs/reference/privacy.md has the format.
          content: { application/x-ndjson: { schema: { type: string, format: binary } } }
        default: { $ref: "#/components/responses/Problem" }

  /retention:
    get:
      operationId: getRetention
      tags: [Erasure]
      summary: Read how long the workspace keeps content
      security: [{ key: [admin] }]
      parameters: [{ $ref: "#/components/parameters/consistent" }]
      responses:
        "200": { $ref: "#/components/responses/Retention" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: setRetention
      tags: [Erasure]
      summary: Replace the retention policy; it applies to stored content at once
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Retention" } } }
      responses:
        "200": { $ref: "#/components/responses/Retention" }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/history:
    get:
      operationId: getHistory
      tags: [Audit]
      summary: List a conversation's events, oldest first
      description: It holds no content, and stays after an erasure. A chat that is no conversation has one too.
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /conversations/{id}/evidence:
    get:
      operationId: getEvidence
      tags: [Audit]
      summary: Download a signed bundle of a conversation's events and content
      description: The verify command checks it with no server. A conversation that is broken is a 409.
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The bundle, as JSON Lines; docs/reference/proof.md has the format.
          content: { application/x-ndjson: { schema: { type: string, format: binary } } }
        default: { $ref: "#/components/responses/Problem" }

  /export:
    get:
      operationId: exportTable
      x-group-parameters: true
      tags: [Conversations]
      summary: Download a table of the conversations that match the list's filters
      description: >-
        docs/reference/export.md has the columns. After a failure midway the connection is dropped without the
        last chunk, so HTTP clients report an error.
      security: [{ key: [read] }]
      parameters:
        - { name: table, in: query, required: true, schema: { type: string, enum: [conversations, messages, turns, steps, signals, background, scores, comments, events, issues, changes] } }
        - { name: format, in: query, schema: { type: string, enum: [ndjson, csv, parquet], default: ndjson } }
        - { name: asOf, in: query, schema: { $ref: "#/components/schemas/Time" }, description: The table as it stood at this time. }
        - { name: changedSince, in: query, schema: { type: string }, description: "Only the conversations that changed after this cursor of the change feed, or after `start`." }
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/failed"
        - $ref: "#/components/parameters/differs"
        - $ref: "#/components/parameters/signal"
        - $ref: "#/components/parameters/cause"
        - $ref: "#/components/parameters/failedStep"
        - $ref: "#/components/parameters/reimported"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/model"
        - $ref: "#/components/parameters/turnFrom"
        - $ref: "#/components/parameters/turnTo"
        - $ref: "#/components/parameters/turnBy"
        - $ref: "#/components/parameters/turnKey"
        - $ref: "#/components/parameters/turnFailed"
        - $ref: "#/components/parameters/turnScore"
        - $ref: "#/components/parameters/failure"
        - $ref: "#/components/parameters/userId"
        - $ref: "#/components/parameters/agentName"
        - $ref: "#/components/parameters/agentVersion"
        - $ref: "#/components/parameters/environment"
        - $ref: "#/components/parameters/channel"
        - $ref: "#/components/parameters/intent"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/score"
        - $ref: "#/components/parameters/scoreLabel"
        - $ref: "#/components/parameters/scoreMin"
        - $ref: "#/components/parameters/scoreMax"
        - $ref: "#/components/parameters/reviewedBy"
        - $ref: "#/components/parameters/notReviewedBy"
        - $ref: "#/components/parameters/metadata"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The table.
          headers:
            Turnbook-Next-Cursor: { description: "With changedSince, the cursor to ask with next.", schema: { type: string } }
          content:
            application/x-ndjson: { schema: { type: string, format: binary } }
            text/csv: { schema: { type: string, format: binary } }
            application/vnd.apache.parquet: { schema: { type: string, format: binary } }
        default: { $ref: "#/components/responses/Problem" }

  /events:
    get:
      operationId: listEvents
      tags: [Audit]
      summary: Page through the workspace's raw log, with payloads
      security: [{ key: [read] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page, which can be short or empty before the end. Go on while more is true.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor, more]
                properties:
                  nextCursor: { type: string }
                  more: { type: boolean }
                  items:
                    type: array
                    items:
                      type: object
                      required: [position, type, conversationId, event, payloads]
                      properties:
                        position: { type: integer, format: int64 }
                        type: { type: string }
                        conversationId: { type: string }
                        event: { type: object, additionalProperties: true, required: [stamp] }
                        payloads:
                          type: object
                          description: By the name of the event's field that points to each.
                          additionalProperties:
                            type: object
                            required: [deleted, content]
                            properties: { deleted: { type: boolean }, content: {} }
        default: { $ref: "#/components/responses/Problem" }

  /audit/imports:
    get:
      operationId: listImports
      tags: [Audit]
      summary: List the workspace's imports, newest first
      description: Those that changed nothing are there too, and those of erased conversations.
      security: [{ key: [read] }]
      parameters:
        - { name: actor, in: query, schema: { type: string }, description: The name of the key or the person. }
        - { name: from, in: query, schema: { $ref: "#/components/schemas/Time" }, description: Imported at or after this time. }
        - { name: to, in: query, schema: { $ref: "#/components/schemas/Time" }, description: Imported before this time. }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
        - { name: outcome, in: query, schema: { type: string, enum: [new, replaced-built, replaced, unchanged] }, description: What the import did. replaced-built replaced a chat that was built from traces. }
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /audit/verify:
    get:
      operationId: verify
      tags: [Audit]
      summary: Check the record for tampering
      description: A key checks its own workspace, and gets a 503 if other checks keep it waiting for ten seconds. The server's admin key checks every workspace, and the checkpoints.
      x-access-log: false
      security: [{ key: [read] }]
      parameters:
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The verdict, good or bad.
          content: { application/json: { schema: { $ref: "#/components/schemas/Verdict" } } }
        default: { $ref: "#/components/responses/Problem" }

  /audit/checkpoints:
    post:
      operationId: signCheckpoint
      tags: [Audit]
      summary: Sign a checkpoint of the whole log
      description: A log that has not grown gives the latest checkpoint again. An empty or broken one is a 409. The server's admin key has every chain checked first, and another admin only those with new events.
      security: [{ key: [admin] }]
      responses:
        "200":
          description: The checkpoint. Keep it away from the server.
          content: { application/json: { schema: { $ref: "#/components/schemas/Checkpoint" } } }
        default: { $ref: "#/components/responses/Problem" }

  /changes:
    get:
      operationId: listChanges
      tags: [Sync]
      summary: List changed conversations in commit order
      security: [{ key: [read] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page, which names a conversation once. It is empty only when no change follows.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/FeedChange" } }
                  nextCursor: { type: string, description: "Valid across restarts, rebuilds and migrations." }
        default: { $ref: "#/components/responses/Problem" }

  /integrations:
    get:
      operationId: listIntegrations
      tags: [Integrations]
      summary: List the workspace's integrations, oldest first
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Integration" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createIntegration
      tags: [Integrations]
      summary: Connect a provider
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [type]
              properties:
                type: { type: string, enum: [langfuse, langsmith, elevenlabs, vapi, retell, openai, anthropic] }
                name: { type: string, maxLength: 100, description: The actor in history. Defaults to the type. }
                baseUrl: { type: string, description: "One of the provider's own hosts, or one in TURNBOOK_OUTBOUND_HOSTS." }
                publicKey: { type: string, description: Langfuse. }
                secretKey: { type: string, description: Langfuse. }
                apiKey: { type: string, description: "LangSmith, Retell, OpenAI and Anthropic; ElevenLabs for backfill and monitoring." }
                tenantId: { type: string, description: "The LangSmith workspace, for a key of a whole organization." }
                webhookSecret: { type: string, description: ElevenLabs and Vapi. }
      responses:
        "201":
          description: The integration. More than 20 in a workspace is a 409.
          content: { application/json: { schema: { $ref: "#/components/schemas/Integration" } } }
        default: { $ref: "#/components/responses/Problem" }

  /integrations/{id}:
    get:
      operationId: getIntegration
      tags: [Integrations]
      summary: Read an integration and its latest failure
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The integration.
          content: { application/json: { schema: { $ref: "#/components/schemas/Integration" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteIntegration
      tags: [Integrations]
      summary: Remove an integration, keeping what it brought in
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The integration as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Integration" } } }
        default: { $ref: "#/components/responses/Problem" }

  /integrations/{id}/calls/search:
    post:
      operationId: searchCalls
      tags: [Integrations]
      summary: List the calls that ElevenLabs has for a period
      description: Takes an elevenlabs integration with an apiKey, else 409. A refusal by ElevenLabs is a 502.
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [from, to]
              properties:
                from: { type: string, format: date-time }
                to: { type: string, format: date-time, description: Calls that started before this. }
                agentId: { type: string }
                cursor: { type: string }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [conversationIds, nextCursor]
                properties:
                  conversationIds: { type: array, items: { type: string } }
                  nextCursor: { type: [string, "null"], description: "ElevenLabs' own. Stop if one comes twice." }
        default: { $ref: "#/components/responses/Problem" }

  /integrations/{id}/calls/backfill:
    post:
      operationId: backfillCall
      tags: [Integrations]
      summary: Fetch one call from ElevenLabs and store it
      description: Takes an elevenlabs integration with an apiKey, else 409. A refusal by ElevenLabs is a 502.
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [conversationId]
              properties:
                conversationId: { type: string, description: "ElevenLabs' id of the call." }
      responses:
        "200":
          description: What became of the call.
          content:
            application/json:
              schema:
                type: object
                required: [outcome, detail]
                properties:
                  outcome: { type: string, enum: [stored, unfinished, missing, failed] }
                  detail: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /integrations/{id}/calls/monitor:
    post:
      operationId: monitorCall
      tags: [Integrations]
      summary: Follow a live ElevenLabs call until it ends
      description: Takes an elevenlabs integration with an apiKey, else 409. A refusal by ElevenLabs is a 502.
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [conversationId]
              properties:
                conversationId: { type: string, description: "ElevenLabs' id of the call." }
      responses:
        "200":
          description: The server is connected. Too many monitors at once is a 409.
          content:
            application/json:
              schema:
                type: object
                required: [started]
                properties:
                  started: { type: boolean, description: False when this node follows the call already. }
        default: { $ref: "#/components/responses/Problem" }

  /webhooks/{id}:
    post:
      operationId: receiveWebhook
      tags: [Integrations]
      summary: Take a webhook from ElevenLabs, Vapi or Retell
      description: The provider's own signature or secret stands in for a key. A wrong or stale one is a 401.
      security: []
      parameters: [{ name: id, in: path, required: true, description: The integration., schema: { type: string } }]
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, additionalProperties: true } } }
      responses:
        "200":
          description: The call is on disk, or the delivery is of a type that is not stored.
          content:
            application/json:
              schema: { type: object, required: [stored], properties: { stored: { type: boolean } } }
        default: { $ref: "#/components/responses/Problem" }

  /integrations/{id}/test:
    post:
      operationId: testIntegration
      tags: [Integrations]
      summary: Try the credentials at the provider, and judge the latest webhook
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The outcome.
          content:
            application/json:
              schema:
                type: object
                required: [ok, detail]
                properties:
                  ok: { type: boolean }
                  detail: { type: string }
        default: { $ref: "#/components/responses/Problem" }

  /alerts:
    get:
      operationId: listAlerts
      tags: [Alerts]
      summary: List the workspace's alert rules, oldest first
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Alert" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createAlert
      tags: [Alerts]
      summary: Have a message sent when a figure passes a threshold, and when that ends
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, metric, windowMinutes, url]
              properties:
                name: { type: string, maxLength: 100 }
                metric: { type: string, description: "One of failureRate, toolFailureRate, latencyP95, cost, turns, regressedIssues and score.<name>." }
                above: { type: number, format: double, description: "Give this or below. A rate is from 0 to 1, latency is in milliseconds and cost in US dollars." }
                below: { type: number, format: double }
                windowMinutes: { type: integer, minimum: 1, maximum: 44640 }
                minTurns: { type: integer, minimum: 0, description: The turns that the window needs for the rule to start. }
                filter: { type: object, additionalProperties: true, description: "The list's filters by name, except those of time and those that begin with turn." }
                url: { type: string, maxLength: 2000, description: "Its host must be in TURNBOOK_OUTBOUND_HOSTS, or be Slack's. It is never shown again." }
                format: { type: string, enum: [standard, slack], description: "If left out, slack for a URL of hooks.slack.com and standard for any other." }
      responses:
        "201":
          description: The rule. More than 50 in a workspace is a 409.
          content: { application/json: { schema: { $ref: "#/components/schemas/Alert" } } }
        default: { $ref: "#/components/responses/Problem" }

  /alerts/{id}:
    get:
      operationId: getAlert
      tags: [Alerts]
      summary: Read a rule, with its state, its last value and how its messages fare
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The rule.
          content: { application/json: { schema: { $ref: "#/components/schemas/Alert" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteAlert
      tags: [Alerts]
      summary: Delete a rule and its waiting messages
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The rule as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Alert" } } }
        default: { $ref: "#/components/responses/Problem" }

  /alerts/{id}/test:
    post:
      operationId: testAlert
      tags: [Alerts]
      summary: Send a test message now. If it is taken, the waiting messages follow.
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: Whether the receiver took it.
          content:
            application/json:
              schema:
                type: object
                required: [ok, detail]
                properties:
                  ok: { type: boolean }
                  detail: { type: string }
        default: { $ref: "#/components/responses/Problem" }

  /judges:
    get:
      operationId: listJudges
      tags: [Judges]
      summary: List the workspace's judges, oldest first
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/consistent"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page, without the versions.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Judge" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createJudge
      tags: [Judges]
      summary: Have a model score each conversation from now on
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/NewJudge" } } }
      responses:
        "201":
          description: The judge. A name that is taken, or more than 50 judges, is a 409.
          content: { application/json: { schema: { $ref: "#/components/schemas/Judge" } } }
        default: { $ref: "#/components/responses/Problem" }
  /judges/{id}:
    get:
      operationId: getJudge
      tags: [Judges]
      summary: Read a judge, with its coverage, its tokens and its last failure
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/consistent"
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The judge.
          content: { application/json: { schema: { $ref: "#/components/schemas/Judge" } } }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: rescheduleJudge
      tags: [Judges]
      summary: Change what a judge takes and may spend, and end a stop
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/JudgeSchedule" } } }
      responses:
        "200":
          description: The judge.
          content: { application/json: { schema: { $ref: "#/components/schemas/Judge" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteJudge
      tags: [Judges]
      summary: Delete a judge, and keep its verdicts
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The judge as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Judge" } } }
        default: { $ref: "#/components/responses/Problem" }
  /judges/{id}/versions:
    post:
      operationId: addJudgeVersion
      tags: [Judges]
      summary: Add a version, which publishes nothing until it is promoted
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/JudgeDefinition" } } }
      responses:
        "201":
          description: The version. A field that was left out is as in the version before.
          content: { application/json: { schema: { $ref: "#/components/schemas/JudgeVersion" } } }
        default: { $ref: "#/components/responses/Problem" }
  /judges/{id}/versions/{number}/promote:
    post:
      operationId: promoteJudgeVersion
      tags: [Judges]
      summary: Judge by this version from now on
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: number, in: path, required: true, schema: { type: integer } }
      responses:
        "200":
          description: The judge. No conversation is judged again.
          content: { application/json: { schema: { $ref: "#/components/schemas/Judge" } } }
        default: { $ref: "#/components/responses/Problem" }
  /judges/{id}/conversations:
    get:
      operationId: listJudgedConversations
      tags: [Judges]
      summary: List a judge's conversations in one state, the latest activity first
      security: [{ key: [read] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
        - { name: state, in: query, required: true, schema: { type: string, enum: [judged, waiting, sampledOut, overBudget, failed] } }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/JudgedConversation" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
  /judges/{id}/retry:
    post:
      operationId: retryJudge
      tags: [Judges]
      summary: Try the failed conversations again, and end a stop
      security: [{ key: [admin] }]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: How many wait again.
          content: { application/json: { schema: { type: object, required: [retried], properties: { retried: { type: integer } } } } }
        default: { $ref: "#/components/responses/Problem" }
  /rubrics:
    get:
      operationId: listRubrics
      tags: [Judges]
      summary: List the built-in rubrics
      security: [{ key: [admin] }]
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Rubric" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /subscriptions:
    get:
      operationId: listSubscriptions
      tags: [Sync]
      summary: List the workspace's receivers of webhooks, oldest first
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Subscription" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createSubscription
      tags: [Sync]
      summary: Have changes from now on sent to a URL, signed as Standard Webhooks
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [url]
              properties:
                url: { type: string, maxLength: 2000, description: Its host must be in TURNBOOK_OUTBOUND_HOSTS. }
      responses:
        "201":
          description: The subscription. More than 20 in a workspace is a 409.
          content:
            application/json:
              schema:
                type: object
                required: [id, url, secret]
                properties:
                  id: { type: string }
                  url: { type: string }
                  secret: { type: string, description: Shown only this once. }
        default: { $ref: "#/components/responses/Problem" }

  /subscriptions/{id}/resume:
    post:
      operationId: resumeSubscription
      tags: [Sync]
      summary: Send the waiting message now, also after the receiver answered 410
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The subscription.
          content: { application/json: { schema: { $ref: "#/components/schemas/Subscription" } } }
        default: { $ref: "#/components/responses/Problem" }

  /subscriptions/{id}:
    delete:
      operationId: deleteSubscription
      tags: [Sync]
      summary: End a subscription
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The subscription as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Subscription" } } }
        default: { $ref: "#/components/responses/Problem" }

  /tests:
    get:
      operationId: listTests
      tags: [Tests]
      summary: List tests, by id
      security: [{ key: [read] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [id, chats, markedAt]
                      properties:
                        id: { type: string }
                        chats: { type: integer }
                        markedAt: { $ref: "#/components/schemas/Time" }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /tests/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string, maxLength: 512 }, description: The registered chat id or the mark's value. }
    get:
      operationId: getTest
      tags: [Tests]
      summary: Read a test's turns
      security: [{ key: [read] }]
      parameters: [{ $ref: "#/components/parameters/consistent" }]
      responses:
        "200":
          description: The turns of all its chats, in time order.
          content:
            application/json:
              schema:
                type: object
                required: [id, externalIds, turns, usage]
                properties:
                  id: { type: string }
                  externalIds: { type: array, items: { type: string } }
                  turns: { type: array, items: { $ref: "#/components/schemas/Turn" } }
                  usage: { $ref: "#/components/schemas/Usage" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: registerTest
      tags: [Tests]
      summary: Register a chat id as a test, so that its traces make no conversation
      security: [{ key: [ingest] }]
      responses:
        "200":
          description: It is registered.
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: liftTest
      tags: [Tests]
      summary: Lift a test's mark for good, so that its chats become conversations
      security: [{ key: [admin] }]
      responses:
        "204": { description: The mark is lifted. }
        default: { $ref: "#/components/responses/Problem" }

  /suites:
    get:
      operationId: listSuites
      x-access-log: false
      tags: [Suites]
      summary: List suites, by name
      security: [{ key: [read] }, { key: [test] }]
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/SuiteList" } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createSuite
      x-access-log: false
      tags: [Suites]
      summary: Make a suite
      security: [{ key: [review] }, { key: [test] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SuiteName" } } }
      responses:
        "201":
          description: The suite.
          content: { application/json: { schema: { $ref: "#/components/schemas/Suite" } } }
        default: { $ref: "#/components/responses/Problem" }

  /suites/load:
    post:
      operationId: loadSuite
      x-access-log: false
      tags: [Suites]
      summary: Load a file into the suite of its name, which is made if there is none
      description: The file's cases take the place of those with their names. A refusal changes nothing.
      security: [{ key: [review] }, { key: [test] }]
      parameters:
        - { name: prune, in: query, schema: { type: boolean }, description: Also delete the cases that the file lacks. It needs the scope review. }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SuiteFile" } } }
      responses:
        "200":
          description: What was done.
          content: { application/json: { schema: { $ref: "#/components/schemas/LoadedSuite" } } }
        default: { $ref: "#/components/responses/Problem" }

  /suites/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getSuite
      x-access-log: false
      tags: [Suites]
      summary: Read a suite
      security: [{ key: [read] }, { key: [test] }]
      responses:
        "200":
          description: The suite.
          content: { application/json: { schema: { $ref: "#/components/schemas/Suite" } } }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: renameSuite
      x-access-log: false
      tags: [Suites]
      summary: Rename a suite
      security: [{ key: [review] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SuiteName" } } }
      responses:
        "200":
          description: The suite.
          content: { application/json: { schema: { $ref: "#/components/schemas/Suite" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteSuite
      x-access-log: false
      tags: [Suites]
      summary: Delete a suite, with its cases and runs
      security: [{ key: [review] }]
      responses:
        "200":
          description: The suite as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Suite" } } }
        default: { $ref: "#/components/responses/Problem" }

  /suites/{id}/file:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: exportSuite
      tags: [Suites]
      summary: Read a suite as a file
      security: [{ key: [read] }, { key: [test] }]
      parameters:
        - { name: asScripts, in: query, schema: { type: boolean }, description: "Copy conversations' words into the file, where no erasure reaches them." }
      responses:
        "200":
          description: The file.
          content: { application/json: { schema: { $ref: "#/components/schemas/SuiteFile" } } }
        default: { $ref: "#/components/responses/Problem" }

  /suites/{id}/cases:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: listCases
      tags: [Suites]
      summary: List a suite's cases, oldest first
      security: [{ key: [read] }, { key: [test] }]
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/TestCaseList" } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: addCase
      x-access-log: false
      tags: [Suites]
      summary: Add a case
      security: [{ key: [review] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CaseDefinition" } } }
      responses:
        "201":
          description: The case.
          content: { application/json: { schema: { $ref: "#/components/schemas/TestCase" } } }
        default: { $ref: "#/components/responses/Problem" }

  /suites/{id}/cases/{caseId}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
      - { name: caseId, in: path, required: true, schema: { type: string } }
    put:
      operationId: replaceCase
      x-access-log: false
      tags: [Suites]
      summary: Replace a case
      security: [{ key: [review] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CaseDefinition" } } }
      responses:
        "200":
          description: The case.
          content: { application/json: { schema: { $ref: "#/components/schemas/TestCase" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteCase
      x-access-log: false
      tags: [Suites]
      summary: Delete a case, whose results stay
      security: [{ key: [review] }]
      responses:
        "200":
          description: The case as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/TestCase" } } }
        default: { $ref: "#/components/responses/Problem" }

  /suites/{id}/runs:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: listRuns
      x-access-log: false
      tags: [Suites]
      summary: List a suite's runs, newest first
      security: [{ key: [read] }, { key: [test] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/RunPage" } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: beginRun
      x-access-log: false
      tags: [Suites]
      summary: Begin a run, with a waiting result for each trial of each case
      security: [{ key: [test] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RunRequest" } } }
      responses:
        "201":
          description: The run.
          content: { application/json: { schema: { $ref: "#/components/schemas/RunReport" } } }
        default: { $ref: "#/components/responses/Problem" }

  /runs/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getRun
      x-access-log: false
      tags: [Suites]
      summary: Read a run, case by case
      security: [{ key: [read] }, { key: [test] }]
      parameters:
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The run as it stands.
          content: { application/json: { schema: { $ref: "#/components/schemas/RunReport" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: deleteRun
      x-access-log: false
      tags: [Suites]
      summary: Delete a run, whose tests' traces stay
      security: [{ key: [review] }]
      responses:
        "200":
          description: The run as it last stood.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        default: { $ref: "#/components/responses/Problem" }

  /runs/{id}/stop:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: stopRun
      x-access-log: false
      tags: [Suites]
      summary: Say that the runner has given up on the unfinished tests
      security: [{ key: [test] }]
      responses:
        "200":
          description: The run.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        default: { $ref: "#/components/responses/Problem" }

  /runs/{a}/compare/{b}:
    parameters:
      - { name: a, in: path, required: true, schema: { type: string } }
      - { name: b, in: path, required: true, schema: { type: string } }
    get:
      operationId: compareRuns
      x-access-log: false
      tags: [Suites]
      summary: Compare two runs of a suite, from a to b
      security: [{ key: [read] }, { key: [test] }]
      parameters:
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The comparison.
          content: { application/json: { schema: { $ref: "#/components/schemas/RunComparison" } } }
        default: { $ref: "#/components/responses/Problem" }

  /results/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getResult
      tags: [Suites]
      summary: Read a test's result, with its turns and steps
      security: [{ key: [read] }, { key: [test] }]
      parameters:
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The result as it stands.
          content: { application/json: { schema: { $ref: "#/components/schemas/TestResult" } } }
        default: { $ref: "#/components/responses/Problem" }

  /results/{id}/messages:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: nextMessages
      tags: [Suites]
      summary: Ask what to say to the agent next
      description: The first call registers the test. For a persona, each call asks a model.
      security: [{ key: [test] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TurnsSoFar" } } }
      responses:
        "200":
          description: The messages. There are none once the test has ended.
          content: { application/json: { schema: { $ref: "#/components/schemas/NextMessages" } } }
        default: { $ref: "#/components/responses/Problem" }

  /results/{id}/check:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    post:
      operationId: checkResult
      tags: [Suites]
      summary: Report what the agent said, and have the assertions checked
      description: A result that has ended stays as it is.
      security: [{ key: [test] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TestReport" } } }
      responses:
        "200":
          description: The result. It is still running if it waits for traces.
          content: { application/json: { schema: { $ref: "#/components/schemas/TestResult" } } }
        default: { $ref: "#/components/responses/Problem" }

  /personas:
    get:
      operationId: listPersonas
      x-access-log: false
      tags: [Suites]
      summary: List the built-in personas, with the model that plays them
      security: [{ key: [read] }, { key: [test] }]
      responses:
        "200":
          description: The personas.
          content: { application/json: { schema: { $ref: "#/components/schemas/Personas" } } }
        default: { $ref: "#/components/responses/Problem" }

  /personas/model:
    put:
      operationId: choosePersonaModel
      tags: [Suites]
      summary: Choose the model that plays personas
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PersonaModel" } } }
      responses:
        "200":
          description: The personas.
          content: { application/json: { schema: { $ref: "#/components/schemas/Personas" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: removePersonaModel
      tags: [Suites]
      summary: Let no model play personas
      security: [{ key: [admin] }]
      responses:
        "200":
          description: The personas.
          content: { application/json: { schema: { $ref: "#/components/schemas/Personas" } } }
        default: { $ref: "#/components/responses/Problem" }

  /analytics:
    get:
      operationId: getAnalytics
      x-group-parameters: true
      tags: [Conversations]
      summary: Count turns, failures, latency, tokens, cost and scores, in total and by group
      security: [{ key: [read] }]
      parameters:
        - name: by
          in: query
          schema: { type: string, default: day }
          description: One of day, hour, model, tool, framework and topic, a label such as agentVersion, or a key of the metadata, as in metadata.plan.
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/periodFrom"
        - $ref: "#/components/parameters/periodTo"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/startedFrom"
        - $ref: "#/components/parameters/startedTo"
        - $ref: "#/components/parameters/failed"
        - $ref: "#/components/parameters/differs"
        - $ref: "#/components/parameters/signal"
        - $ref: "#/components/parameters/cause"
        - $ref: "#/components/parameters/failedStep"
        - $ref: "#/components/parameters/reimported"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/model"
        - $ref: "#/components/parameters/userId"
        - $ref: "#/components/parameters/agentName"
        - $ref: "#/components/parameters/agentVersion"
        - $ref: "#/components/parameters/environment"
        - $ref: "#/components/parameters/channel"
        - $ref: "#/components/parameters/intent"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/score"
        - $ref: "#/components/parameters/scoreLabel"
        - $ref: "#/components/parameters/scoreMin"
        - $ref: "#/components/parameters/scoreMax"
        - $ref: "#/components/parameters/reviewedBy"
        - $ref: "#/components/parameters/notReviewedBy"
        - $ref: "#/components/parameters/metadata"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The figures of the period's turns, in the conversations that the filters find.
          content:
            application/json:
              schema:
                type: object
                required: [total, groups, truncated]
                properties:
                  total: { $ref: "#/components/schemas/Figures" }
                  groups:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/Figures"
                        - { type: object, required: [key], properties: { key: { type: [string, "null"] } } }
                  truncated: { type: boolean, description: Whether groups past the first 1000 were left out. }
        default: { $ref: "#/components/responses/Problem" }

  /compare:
    get:
      operationId: compareGroups
      x-group-parameters: true
      tags: [Conversations]
      summary: Compare two versions, models or periods, with a 95% interval for each difference
      security: [{ key: [read] }]
      parameters:
        - name: by
          in: query
          required: true
          schema: { type: string }
          description: One of period, model, tool, framework and topic, a label such as agentVersion, or a key of the metadata, as in metadata.plan.
        - { name: a, in: query, required: true, schema: { type: string }, description: "The key of the group to compare with, or for a period FROM/TO. Empty for the key null." }
        - { name: b, in: query, required: true, schema: { type: string }, description: "The group that the verdicts speak of, in the same form." }
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/periodFrom"
        - $ref: "#/components/parameters/periodTo"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/startedFrom"
        - $ref: "#/components/parameters/startedTo"
        - $ref: "#/components/parameters/failed"
        - $ref: "#/components/parameters/differs"
        - $ref: "#/components/parameters/signal"
        - $ref: "#/components/parameters/cause"
        - $ref: "#/components/parameters/failedStep"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/model"
        - $ref: "#/components/parameters/userId"
        - $ref: "#/components/parameters/agentName"
        - $ref: "#/components/parameters/agentVersion"
        - $ref: "#/components/parameters/environment"
        - $ref: "#/components/parameters/channel"
        - $ref: "#/components/parameters/intent"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/score"
        - $ref: "#/components/parameters/scoreLabel"
        - $ref: "#/components/parameters/scoreMin"
        - $ref: "#/components/parameters/scoreMax"
        - $ref: "#/components/parameters/reviewedBy"
        - $ref: "#/components/parameters/notReviewedBy"
        - $ref: "#/components/parameters/metadata"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: Both groups' figures, and how b differs from a.
          content:
            application/json:
              schema:
                type: object
                required: [a, b, differences, truncated]
                properties:
                  a: { $ref: "#/components/schemas/ComparedGroup" }
                  b: { $ref: "#/components/schemas/ComparedGroup" }
                  differences:
                    type: object
                    description: "By measure: failureRate, toolFailureRate, latencyMs, tokensPerTurn, costPerTurn, turnsPerConversation, score.<name>, and for a model or a tool callFailureRate."
                    additionalProperties: { $ref: "#/components/schemas/Difference" }
                  truncated: { type: boolean, description: Whether scores past the first 100 were left out of the differences. }
        default: { $ref: "#/components/responses/Problem" }

  /failures:
    get:
      operationId: listFailures
      x-group-parameters: true
      tags: [Conversations]
      summary: Group failures by kind, name and error, most frequent first
      security: [{ key: [read] }]
      parameters:
        - { name: of, in: query, schema: { type: string }, description: "The id of one of the totals, to list only its groups." }
        - $ref: "#/components/parameters/externalId"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/periodFrom"
        - $ref: "#/components/parameters/periodTo"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/startedFrom"
        - $ref: "#/components/parameters/startedTo"
        - $ref: "#/components/parameters/failed"
        - $ref: "#/components/parameters/differs"
        - $ref: "#/components/parameters/signal"
        - $ref: "#/components/parameters/cause"
        - $ref: "#/components/parameters/failedStep"
        - $ref: "#/components/parameters/reimported"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/model"
        - $ref: "#/components/parameters/userId"
        - $ref: "#/components/parameters/agentName"
        - $ref: "#/components/parameters/agentVersion"
        - $ref: "#/components/parameters/environment"
        - $ref: "#/components/parameters/channel"
        - $ref: "#/components/parameters/intent"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/score"
        - $ref: "#/components/parameters/scoreLabel"
        - $ref: "#/components/parameters/scoreMin"
        - $ref: "#/components/parameters/scoreMax"
        - $ref: "#/components/parameters/reviewedBy"
        - $ref: "#/components/parameters/notReviewedBy"
        - $ref: "#/components/parameters/metadata"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page of the groups in the conversations that the filters find.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor, totals, truncated]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/FailureGroup" } }
                  totals: { type: array, description: "The 100 names that fail most, whatever the wording.", items: { $ref: "#/components/schemas/FailureTotal" } }
                  nextCursor: { type: [string, "null"] }
                  truncated: { type: boolean, description: Whether groups past the first 5000 that were met are left out. }
        default: { $ref: "#/components/responses/Problem" }

  /issues:
    get:
      operationId: listIssues
      x-group-parameters: true
      tags: [Issues]
      summary: List issues by state, and then with the most conversations first
      security: [{ key: [read] }]
      parameters:
        - { name: state, in: query, schema: { type: string }, description: "Any of regressed, open, acknowledged, resolved and ignored, with commas between them." }
        - { name: empty, in: query, schema: { type: boolean }, description: Whether to list also the decided issues without a conversation in the period. }
        - $ref: "#/components/parameters/periodFrom"
        - $ref: "#/components/parameters/periodTo"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page of the issues that occurred in the period, with their counts in it.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor, counts]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Issue" } }
                  nextCursor: { type: [string, "null"] }
                  counts: { type: object, additionalProperties: { type: integer, format: int64 }, description: "How many of the period's issues are in each state." }
        default: { $ref: "#/components/responses/Problem" }
  /issues/{id}:
    get:
      operationId: readIssue
      tags: [Issues]
      summary: Read an issue, with its record of decisions
      security: [{ key: [read] }]
      parameters:
        - $ref: "#/components/parameters/issueId"
        - $ref: "#/components/parameters/timeZone"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: The issue over all time.
          content: { application/json: { schema: { $ref: "#/components/schemas/Issue" } } }
        default: { $ref: "#/components/responses/Problem" }
    patch:
      operationId: changeIssue
      tags: [Issues]
      summary: Change an issue's state or title
      security: [{ key: [review] }]
      parameters:
        - $ref: "#/components/parameters/issueId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                state: { type: string, enum: [open, acknowledged, resolved, ignored] }
                title: { type: string, maxLength: 200, description: "It is masked as chats are. An empty one brings Turnbook's own back." }
      responses:
        "200":
          description: The issue over all time.
          content: { application/json: { schema: { $ref: "#/components/schemas/Issue" } } }
        default: { $ref: "#/components/responses/Problem" }
  /issues/{id}/analysis:
    post:
      operationId: analyseIssue
      tags: [Issues]
      summary: Have a model write the issue's cause, a quick fix and a lasting one
      description: It sends up to five of the issue's conversations to the model, and replaces the earlier analysis.
      security: [{ key: [review] }]
      parameters:
        - $ref: "#/components/parameters/issueId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [integration, model]
              properties:
                integration: { type: string, description: The id of an openai or anthropic integration. }
                model: { type: string, maxLength: 200 }
      responses:
        "200":
          description: What the model wrote.
          content: { application/json: { schema: { $ref: "#/components/schemas/IssueAnalysis" } } }
        default: { $ref: "#/components/responses/Problem" }
  /topics:
    get:
      operationId: readTopicRun
      tags: [Issues]
      summary: Read how far the latest run for topics has come
      security: [{ key: [admin] }]
      responses:
        "200":
          description: The latest run.
          content: { application/json: { schema: { $ref: "#/components/schemas/LatestTopicRun" } } }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: findTopics
      tags: [Issues]
      summary: Have a model give a topic to each conversation of a period that has none
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [integration, model, maxTokens]
              properties:
                integration: { type: string, description: The id of an openai or anthropic integration. }
                model: { type: string, maxLength: 200 }
                from: { type: string, description: "The earliest start, as a time or a date in UTC." }
                to: { type: string, description: The first start that is left out. }
                maxTokens: { type: integer, minimum: 20000, maximum: 100000000, description: The most that all of its calls may take together. }
      responses:
        "202":
          description: The run has begun.
          content: { application/json: { schema: { $ref: "#/components/schemas/LatestTopicRun" } } }
        default: { $ref: "#/components/responses/Problem" }
  /issues/{id}/merge:
    post:
      operationId: mergeIssues
      tags: [Issues]
      summary: Merge other issues into this one, which keeps its id, state and title
      security: [{ key: [review] }]
      parameters:
        - $ref: "#/components/parameters/issueId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [issues]
              properties:
                issues: { type: array, items: { type: string }, description: "Their ids. An issue has at most 100 causes." }
      responses:
        "200":
          description: The issue over all time.
          content: { application/json: { schema: { $ref: "#/components/schemas/Issue" } } }
        default: { $ref: "#/components/responses/Problem" }
  /issues/{id}/unmerge:
    post:
      operationId: unmergeIssue
      tags: [Issues]
      summary: Make one of the causes an issue of its own again
      security: [{ key: [review] }]
      parameters:
        - $ref: "#/components/parameters/issueId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [cause]
              properties:
                cause: { type: string, description: "The id of any of the issue's causes but the first." }
      responses:
        "200":
          description: The issue over all time.
          content: { application/json: { schema: { $ref: "#/components/schemas/Issue" } } }
        default: { $ref: "#/components/responses/Problem" }

  /stats:
    get:
      operationId: getStats
      x-access-log: false
      tags: [Conversations]
      summary: Count what the workspace holds
      security: [{ key: [read] }]
      parameters: [{ $ref: "#/components/parameters/consistent" }]
      responses:
        "200":
          description: The counts.
          content:
            application/json:
              schema:
                type: object
                required: [conversations, turns, spans, heldSpans]
                properties:
                  conversations: { type: integer }
                  turns: { type: integer, format: int64, description: Turns of conversations. }
                  spans: { type: integer, format: int64, description: Distinct spans that have a chat. }
                  heldSpans: { type: integer, format: int64, description: Spans whose trace names no chat yet. }
        default: { $ref: "#/components/responses/Problem" }

  /rebuilds:
    post:
      operationId: startRebuild
      tags: [Rebuilds]
      summary: Build the read model again beside the live one
      security: [{ key: [operator] }]
      responses:
        "202": { $ref: "#/components/responses/Rebuild" }
        default: { $ref: "#/components/responses/Problem" }
    get:
      operationId: listRebuilds
      tags: [Rebuilds]
      summary: List the live generation and any other, newest first
      security: [{ key: [operator] }]
      parameters: [{ $ref: "#/components/parameters/consistent" }]
      responses:
        "200":
          description: Both.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Rebuild" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /rebuilds/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      operationId: getRebuild
      tags: [Rebuilds]
      summary: Read the state and progress of a rebuild
      security: [{ key: [operator] }]
      parameters: [{ $ref: "#/components/parameters/consistent" }]
      responses:
        "200": { $ref: "#/components/responses/Rebuild" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: dropRebuild
      tags: [Rebuilds]
      summary: Delete a generation that is not live
      security: [{ key: [operator] }]
      responses:
        "204": { description: It is deleted. }
        default: { $ref: "#/components/responses/Problem" }

  /rebuilds/{id}/changes:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      operationId: listRebuildChanges
      tags: [Rebuilds]
      summary: List the chats that the two generations show differently
      security: [{ key: [operator] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/RebuildChange" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /rebuilds/{id}/switch:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    post:
      operationId: switchRebuild
      tags: [Rebuilds]
      summary: Make a ready rebuild the live one
      security: [{ key: [operator] }]
      responses:
        "200": { $ref: "#/components/responses/Rebuild" }
        default: { $ref: "#/components/responses/Problem" }

  /rebuilds/{id}/rollback:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    post:
      operationId: rollBackRebuild
      tags: [Rebuilds]
      summary: Make the generation before this one live again
      security: [{ key: [operator] }]
      responses:
        "200": { $ref: "#/components/responses/Rebuild" }
        default: { $ref: "#/components/responses/Problem" }

  /set-aside:
    get:
      operationId: listSetAside
      tags: [Server]
      summary: List background work that failed and waits for a retry
      security: [{ key: [operator] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page, and the count of all.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor, total]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [stage, id, at, cause]
                      properties:
                        stage: { type: string, enum: [merge, command, projection] }
                        id: { type: string, description: The inbox item or the conversation. }
                        at: { $ref: "#/components/schemas/Time" }
                        cause: { type: string }
                  nextCursor: { type: [string, "null"] }
                  total: { type: integer }
        default: { $ref: "#/components/responses/Problem" }

  /set-aside/retry:
    post:
      operationId: retrySetAside
      tags: [Server]
      summary: Try all set-aside work again
      security: [{ key: [operator] }]
      responses:
        "200":
          description: How many items are tried again. Those that fail are set aside anew.
          content:
            application/json:
              schema: { type: object, required: [retried], properties: { retried: { type: integer } } }
        default: { $ref: "#/components/responses/Problem" }

  /workspaces:
    get:
      operationId: listWorkspaces
      tags: [Access]
      summary: List workspaces, oldest first
      security: [{ key: [operator] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Workspace" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createWorkspace
      tags: [Access]
      summary: Make a workspace
      security: [{ key: [operator] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/WorkspaceRequest" } } }
      responses:
        "201":
          description: The workspace's id and name, and its first admin key. A name that is taken is a 409.
          content: { application/json: { schema: { $ref: "#/components/schemas/Made" } } }
        default: { $ref: "#/components/responses/Problem" }

  /workspaces/{id}/keys:
    post:
      operationId: createKeyInWorkspace
      tags: [Access]
      summary: Make a key in any workspace
      security: [{ key: [operator] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/KeyRequest" } } }
      responses:
        "201":
          description: The key.
          content: { application/json: { schema: { $ref: "#/components/schemas/Made" } } }
        default: { $ref: "#/components/responses/Problem" }

  /keys:
    get:
      operationId: listKeys
      tags: [Access]
      summary: List the workspace's keys, oldest first, revoked ones too
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Key" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: createKey
      tags: [Access]
      summary: Make a key
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/KeyRequest" } } }
      responses:
        "201":
          description: The key. A name that a live key has is a 409.
          content: { application/json: { schema: { $ref: "#/components/schemas/Made" } } }
        default: { $ref: "#/components/responses/Problem" }

  /keys/{id}:
    delete:
      operationId: revokeKey
      tags: [Access]
      summary: Revoke a key, at once and for good
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: It is revoked.
          content: { application/json: { schema: { $ref: "#/components/schemas/Key" } } }
        default: { $ref: "#/components/responses/Problem" }

  /workspaces/{id}/members:
    post:
      operationId: addMemberInWorkspace
      tags: [Access]
      summary: Add a member to any workspace
      security: [{ key: [operator] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/MemberRequest" } } }
      responses:
        "201":
          description: The new member.
          content: { application/json: { schema: { $ref: "#/components/schemas/Member" } } }
        "200":
          description: The member was there already, and now has these scopes.
          content: { application/json: { schema: { $ref: "#/components/schemas/Member" } } }
        default: { $ref: "#/components/responses/Problem" }

  /members:
    get:
      operationId: listMembers
      tags: [Access]
      summary: List the workspace's members, oldest first
      security: [{ key: [admin] }]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Member" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }
    post:
      operationId: addMember
      tags: [Access]
      summary: Let a person or a group sign in, or change their scopes
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/MemberRequest" } } }
      responses:
        "201":
          description: The new member.
          content: { application/json: { schema: { $ref: "#/components/schemas/Member" } } }
        "200":
          description: The member was there already, and now has these scopes.
          content: { application/json: { schema: { $ref: "#/components/schemas/Member" } } }
        default: { $ref: "#/components/responses/Problem" }

  /members/{id}:
    delete:
      operationId: removeMember
      tags: [Access]
      summary: Remove a member, and end the sessions that rest on it
      security: [{ key: [admin] }]
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200":
          description: The member as it was.
          content: { application/json: { schema: { $ref: "#/components/schemas/Member" } } }
        default: { $ref: "#/components/responses/Problem" }

  /audit/changes:
    get:
      operationId: listSettingChanges
      tags: [Access]
      summary: List who changed keys, members and settings, newest first
      security: [{ key: [admin] }]
      parameters:
        - { name: subject, in: query, schema: { $ref: "#/components/schemas/SettingSubject" } }
        - { name: actor, in: query, schema: { type: string }, description: The name of the key or the person. }
        - { name: from, in: query, schema: { $ref: "#/components/schemas/Time" }, description: At or after this time. }
        - { name: to, in: query, schema: { $ref: "#/components/schemas/Time" }, description: Before this time. }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/SettingChange" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /audit/access:
    get:
      operationId: listAccess
      tags: [Access]
      summary: List who read, searched or exported what, newest first
      security: [{ key: [admin] }]
      parameters:
        - { name: actor, in: query, schema: { type: string }, description: The name of the key. }
        - { name: conversationId, in: query, schema: { type: string }, description: A conversation that was read or listed. }
        - { name: value, in: query, schema: { type: string }, description: "A filter's value, a search word or a test id, in the clear. It is compared by its hash." }
        - { name: from, in: query, schema: { $ref: "#/components/schemas/Time" }, description: At or after this time. }
        - { name: to, in: query, schema: { $ref: "#/components/schemas/Time" }, description: Before this time. }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/consistent"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/AccessEntry" } }
                  nextCursor: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Problem" }

  /prices:
    get:
      operationId: getPrices
      tags: [Prices]
      summary: Read where the workspace's prices come from
      security: [{ key: [admin] }]
      responses:
        "200":
          description: The built-in table, any imported list, and the own prices.
          content: { application/json: { schema: { $ref: "#/components/schemas/PriceSettings" } } }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: importPrices
      tags: [Prices]
      summary: Replace the workspace's price list, for past calls too
      security: [{ key: [admin] }]
      requestBody:
        required: true
        description: Providers in the format of pydantic/genai-prices, in at most 4 MiB.
        content: { application/json: { schema: { type: array, items: { type: object, additionalProperties: true } } } }
      responses:
        "200":
          description: The prices now in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/PriceSettings" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: removePriceList
      tags: [Prices]
      summary: Remove the imported list, and keep the own prices
      security: [{ key: [admin] }]
      responses:
        "200":
          description: The prices now in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/PriceSettings" } } }
        default: { $ref: "#/components/responses/Problem" }

  /prices/own:
    put:
      operationId: setOwnPrice
      tags: [Prices]
      summary: Set one model's price, which goes before every list
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/OwnPrice" } } }
      responses:
        "200":
          description: The prices now in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/PriceSettings" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      operationId: removeOwnPrice
      tags: [Prices]
      summary: Remove one own price
      security: [{ key: [admin] }]
      parameters: [{ name: model, in: query, required: true, schema: { type: string }, description: As it was set. }]
      responses:
        "200":
          description: The prices now in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/PriceSettings" } } }
        default: { $ref: "#/components/responses/Problem" }

  /masking:
    get:
      operationId: getMasking
      tags: [Access]
      summary: Read the workspace's masking rules
      security: [{ key: [admin] }]
      responses:
        "200":
          description: The rules.
          content: { application/json: { schema: { $ref: "#/components/schemas/Masking" } } }
        default: { $ref: "#/components/responses/Problem" }
    put:
      operationId: setMasking
      tags: [Access]
      summary: Replace the masking rules, for what arrives from now on
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Masking" } } }
      responses:
        "200":
          description: The rules now in force.
          content: { application/json: { schema: { $ref: "#/components/schemas/Masking" } } }
        default: { $ref: "#/components/responses/Problem" }

  /masking/preview:
    post:
      operationId: previewMasking
      tags: [Access]
      summary: Mask a text by the rules, and store nothing
      security: [{ key: [admin] }]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Text" } } }
      responses:
        "200":
          description: The text as it would be stored.
          content: { application/json: { schema: { $ref: "#/components/schemas/Text" } } }
        default: { $ref: "#/components/responses/Problem" }

  /health:
    get:
      operationId: getHealth
      tags: [Server]
      summary: Ask whether the server takes traffic
      description: It answers 503 once the server has run out of memory or lost a background loop, and needs a restart.
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties:
                  status: { type: string, const: ok }
                  version: { type: string, description: The release of Turnbook. }
        default: { $ref: "#/components/responses/Problem" }

  /health/ready:
    get:
      operationId: getReadiness
      tags: [Server]
      summary: Ask whether this node should get traffic
      description: It should while it has its database, since it can then take traces.
      security: []
      responses:
        "200":
          description: It should. The answer says which stores are up.
          content:
            application/json:
              schema:
                type: object
                required: [database, eventLog, readModel]
                properties: { database: { type: boolean }, eventLog: { type: boolean }, readModel: { type: boolean } }
        default: { $ref: "#/components/responses/Problem" }

  /metrics:
    get:
      operationId: getMetrics
      x-access-log: false
      tags: [Server]
      summary: Read the server's metrics, for Prometheus
      description: The key must be of the workspace `default`.
      security: [{ key: [read] }]
      responses:
        "200":
          description: Prometheus's text format.
          content: { text/plain: { schema: { type: string } } }
        default: { $ref: "#/components/responses/Problem" }

  /openapi.json:
    get:
      operationId: getOpenApi
      tags: [Server]
      summary: Read this document
      security: []
      responses:
        "200":
          description: This document.
          content: { application/json: { schema: { type: object, additionalProperties: true } } }

components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: >-
        Each route names the scope that it needs. The admin scope includes ingest and read;
        operator stands for the server's admin key.
    traceAiKey: { type: apiKey, in: header, name: X-Api-Key }

  parameters:
    externalId: { name: externalId, in: query, schema: { type: string }, description: The chat id. }
    q: { name: q, in: query, schema: { type: string }, description: "Words and quoted phrases that the messages, tool results and steps' errors must all have; or a chat id or conversation id." }
    source: { name: source, in: query, schema: { $ref: "#/components/schemas/Source" } }
    from: { name: from, in: query, schema: { type: string }, description: "Started at or after this time or day." }
    to: { name: to, in: query, schema: { type: string }, description: "Started before this time or day." }
    failed: { name: failed, in: query, schema: { type: boolean }, description: Whether any turn failed. }
    differs: { name: differs, in: query, schema: { type: boolean }, description: Whether any turn differs from the transcript. }
    signal: { name: signal, in: query, schema: { $ref: "#/components/schemas/SignalKind" }, description: It has a signal of this kind. }
    cause: { name: cause, in: query, schema: { type: string }, description: "It has one of these causes of an issue, which commas part. With turnFrom or turnTo, in a turn of that period." }
    userId: { name: userId, in: query, schema: { type: string }, description: The user or customer id of any turn or of the import. }
    agentName: { name: agentName, in: query, schema: { type: string }, description: The agent's name of any turn or of the import. }
    agentVersion: { name: agentVersion, in: query, schema: { type: string }, description: The agent's version of any turn or of the import. }
    environment: { name: environment, in: query, schema: { type: string }, description: The environment of any turn or of the import. }
    channel: { name: channel, in: query, schema: { type: string }, description: The channel of any turn or of the import. }
    intent: { name: intent, in: query, schema: { type: string }, description: The intent of any turn or of the import. }
    startedFrom: { name: startedFrom, in: query, schema: { type: string }, description: "The conversation started at or after this time or day." }
    startedTo: { name: startedTo, in: query, schema: { type: string }, description: "The conversation started before this time or day." }
    topic: { name: topic, in: query, schema: { type: string }, description: The topic that a model gave it. }
    issueId: { name: id, in: path, required: true, schema: { type: string }, description: "The id of the issue, or of any of its causes." }
    periodFrom: { name: from, in: query, schema: { type: string }, description: "Turns that started at or after this time or day, such as 2026-03-01." }
    periodTo: { name: to, in: query, schema: { type: string }, description: "Turns that started before this time or day." }
    timeZone: { name: timeZone, in: query, schema: { type: string, default: UTC }, description: "Where days and hours begin, such as Europe/Paris." }
    reimported: { name: reimported, in: query, schema: { type: boolean }, description: "Whether it was imported more than once, with or without a change." }
    failedStep: { name: failedStep, in: query, schema: { type: boolean }, description: "Whether a step failed, or a turn outside its steps." }
    tool: { name: tool, in: query, schema: { type: string }, description: "A tool that any turn called." }
    model: { name: model, in: query, schema: { type: string }, description: "A model that any turn called." }
    turnFrom: { name: turnFrom, in: query, schema: { type: string }, description: "One turn must meet this, failure, and the other turn parameters. It started at or after this time or day." }
    turnTo: { name: turnTo, in: query, schema: { type: string }, description: "That turn started before this time or day." }
    turnBy: { name: turnBy, in: query, schema: { type: string }, description: "That turn counts under turnKey when /analytics groups by this: model, tool, framework, topic or a label." }
    turnKey: { name: turnKey, in: query, schema: { type: string }, description: "The key of that group. Leave it out for the key null." }
    turnFailed: { name: turnFailed, in: query, schema: { type: string, enum: [turn, tool, model] }, description: "That turn failed itself, or one of its tool calls or model calls did." }
    turnScore: { name: turnScore, in: query, schema: { type: string }, description: "A score of this name counts with that turn." }
    failure: { name: failure, in: query, schema: { type: string }, description: "That turn has a failure of this group or total of /failures." }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
    cursor: { name: cursor, in: query, schema: { type: string }, description: The nextCursor of the page before. }
    score: { name: score, in: query, schema: { type: string }, description: The name of a score on the conversation or on any turn. }
    scoreLabel: { name: scoreLabel, in: query, schema: { type: string }, description: "The label of that score, or without score of any." }
    reviewedBy: { name: reviewedBy, in: query, schema: { type: string }, description: "An author who has a score anywhere in the conversation, or me." }
    notReviewedBy: { name: notReviewedBy, in: query, schema: { type: string }, description: "An author who has no score in the conversation, or me." }
    scoreMin: { name: scoreMin, in: query, schema: { type: number }, description: That score's value is at least this. Needs score. }
    scoreMax: { name: scoreMax, in: query, schema: { type: number }, description: That score's value is at most this. Needs score. }
    # Generators cannot fill in a parameter's name, and each sends an object in a way of its own. All agree on an array.
    metadata:
      name: metadata
      in: query
      explode: true
      schema: { type: array, items: { type: string, examples: [plan=gold] } }
      description: >-
        Each item is a key, an equals sign and a value, with dots in the key for nested objects. It matches a string,
        a boolean, a number in any spelling, or an item of an array. By hand, metadata=plan=gold can be written as metadata.plan=gold.
    detail:
      name: detail
      in: query
      description: An outline leaves out each step's input and output.
      schema: { type: string, enum: [full, outline], default: full }
    consistent:
      name: consistent
      in: query
      schema: { type: boolean, default: false }
      description: First wait until everything acknowledged so far is visible; 503 after 30 s.
    contentEncoding: { name: Content-Encoding, in: header, schema: { type: string, enum: [identity, gzip, deflate, zstd] } }

  requestBodies:
    Export:
      required: true
      description: An OTLP ExportTraceServiceRequest.
      content:
        application/json: { schema: { $ref: "#/components/schemas/OtlpTraces" } }
        application/x-protobuf: {}
    ExportLogs:
      required: true
      description: An OTLP ExportLogsServiceRequest.
      content:
        application/json: { schema: { $ref: "#/components/schemas/OtlpLogs" } }
        application/x-protobuf: {}

  responses:
    Exported:
      description: An OTLP export response in the request's encoding. What was not kept is counted in it.
      content:
        application/json:
          schema:
            title: ExportResult
            type: object
            properties:
              partialSuccess:
                type: object
                properties:
                  rejectedSpans: { type: string, description: An integer. }
                  rejectedLogRecords: { type: string, description: An integer. }
                  errorMessage: { type: string }
        application/x-protobuf: {}
    Rebuild:
      description: A generation of the read model.
      content: { application/json: { schema: { $ref: "#/components/schemas/Rebuild" } } }
    Receipt:
      description: What was erased, or in a dry run would be.
      content:
        application/json:
          schema:
            title: ErasureReceipt
            type: object
            required: [dryRun, matched, erased, heldTraces]
            properties:
              dryRun: { type: boolean }
              matched: { type: array, items: { type: string }, description: Conversation ids. }
              erased: { type: array, items: { $ref: "#/components/schemas/Erasure" } }
              heldTraces: { type: integer, description: "Traces of the user that were in no chat: held or set aside." }
              request: { $ref: "#/components/schemas/ErasureRequest" }
    Retention:
      description: The policy.
      content: { application/json: { schema: { $ref: "#/components/schemas/Retention" } } }
    OtlpError:
      description: A google.rpc.Status in the request's encoding, with 400, 401, 403, 413, 415 or 503. Retry a 503.
      content:
        application/json:
          schema: { title: OtlpStatus, type: object, required: [code, message], properties: { code: { type: integer }, message: { type: string } } }
        application/x-protobuf: {}
    Problem:
      description: An RFC 9457 problem. Its detail names the field and the cause.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
    Time: { type: string, format: date-time }
    Source: { type: string, enum: [traces, imported] }
    Name: { type: string, minLength: 1, maxLength: 100, description: "No control or invisible characters, and no space at either end." }
    Scopes: { type: array, minItems: 1, items: { type: string, enum: [ingest, read, review, test, admin] } }
    WorkspaceRequest:
      type: object
      required: [name]
      properties:
        name: { $ref: "#/components/schemas/Name" }
    Workspace:
      type: object
      required: [id, name, createdAt]
      properties:
        id: { type: string }
        name: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
    KeyRequest:
      type: object
      required: [name, scopes]
      properties:
        name: { $ref: "#/components/schemas/Name", description: Not admin or retention. }
        scopes: { $ref: "#/components/schemas/Scopes" }
        expiresAt: { type: [string, "null"], format: date-time, description: When the key stops working. It must lie in the future. }
    Key:
      type: object
      required: [id, name, scopes, createdAt, expiresAt, revokedAt]
      properties:
        id: { type: string }
        name: { type: string }
        scopes: { $ref: "#/components/schemas/Scopes" }
        createdAt: { $ref: "#/components/schemas/Time" }
        expiresAt: { type: [string, "null"], format: date-time }
        revokedAt: { type: [string, "null"], format: date-time }
    MemberRequest:
      type: object
      description: It has either email or group. Its scopes must include read, review or admin.
      required: [scopes]
      properties:
        email: { type: string, maxLength: 254, description: An address that the provider has verified. }
        group: { type: string, maxLength: 254, description: A group's name exactly as the provider sends it. }
        scopes: { $ref: "#/components/schemas/Scopes" }
    Member:
      type: object
      required: [id, email, group, scopes, createdAt]
      properties:
        id: { type: string }
        email: { type: [string, "null"] }
        group: { type: [string, "null"] }
        scopes: { $ref: "#/components/schemas/Scopes" }
        createdAt: { $ref: "#/components/schemas/Time" }
    Made:
      type: object
      required: [id, name, key]
      properties:
        id: { type: string }
        name: { type: string }
        key: { type: string, description: Shown only this once. }
    FeedChange:
      type: object
      required: [id, version, change, at]
      properties:
        id: { type: string }
        version: { type: integer }
        change: { type: string, enum: [updated, withdrawn, erased] }
        at: { $ref: "#/components/schemas/Time" }
    Integration:
      type: object
      required: [id, type, name, baseUrl, webhookPath, createdAt, lastSuccessAt, lastErrorAt, lastError, deliveries]
      properties:
        id: { type: string }
        type: { type: string, enum: [langfuse, langsmith, elevenlabs, vapi, retell, openai, anthropic] }
        name: { type: string }
        baseUrl: { type: [string, "null"] }
        webhookPath: { type: [string, "null"], description: Where the provider sends its webhooks. }
        createdAt: { $ref: "#/components/schemas/Time" }
        lastSuccessAt: { type: [string, "null"], format: date-time }
        lastErrorAt: { type: [string, "null"], format: date-time }
        lastError: { type: [string, "null"], description: "The cause of the latest failure, until something succeeds." }
        deliveries:
          type: object
          description: What became of the provider's webhooks, up to a second ago.
          required: [lastAcceptedAt, refused, lastRefusedAt, lastRefusal]
          properties:
            lastAcceptedAt: { type: [string, "null"], format: date-time }
            refused: { type: integer, format: int64 }
            lastRefusedAt: { type: [string, "null"], format: date-time }
            lastRefusal: { type: [string, "null"], description: Its cause. }
    JudgeDefinition:
      type: object
      properties:
        rubric: { type: string, description: "A name from /rubrics. A judge has this or a prompt." }
        prompt: { type: string, maxLength: 20000 }
        integration: { type: string, description: The id of an openai or anthropic integration. }
        model: { type: string, maxLength: 200 }
        maxInputTokens: { type: integer, minimum: 1000, maximum: 1000000, description: "A longer conversation is shortened. 30,000 by default." }
    JudgeSchedule:
      type: object
      properties:
        dailyTokens: { type: integer, minimum: 1, description: For each day in UTC. }
        sample: { type: number, format: double, minimum: 0, maximum: 1, description: The share of conversations that is judged. 1 by default. }
        sampleWithSignals: { type: [number, "null"], format: double, minimum: 0, maximum: 1, description: The share of those that have a signal. }
        quietSeconds: { type: integer, minimum: 0, maximum: 604800, description: 600 by default. }
        filter: { type: object, additionalProperties: true, description: As an alert rule's. }
        paused: { type: boolean }
    NewJudge:
      type: object
      required: [name, integration, model, dailyTokens]
      properties:
        name: { type: string, maxLength: 100, description: Also that of its scores. }
        draft: { type: boolean, description: Whether it waits until a version is promoted. }
        rubric: { type: string, description: "A name from /rubrics. A judge has this or a prompt." }
        prompt: { type: string, maxLength: 20000 }
        integration: { type: string, description: The id of an openai or anthropic integration. }
        model: { type: string, maxLength: 200 }
        maxInputTokens: { type: integer, minimum: 1000, maximum: 1000000, description: "A longer conversation is shortened. 30,000 by default." }
        dailyTokens: { type: integer, minimum: 1, description: For each day in UTC. }
        sample: { type: number, format: double, minimum: 0, maximum: 1, description: The share of conversations that is judged. 1 by default. }
        sampleWithSignals: { type: [number, "null"], format: double, minimum: 0, maximum: 1, description: The share of those that have a signal. }
        quietSeconds: { type: integer, minimum: 0, maximum: 604800, description: 600 by default. }
        filter: { type: object, additionalProperties: true, description: As an alert rule's. }
        paused: { type: boolean }
    JudgeVersion:
      type: object
      required: [number, integration, model, maxInputTokens, createdAt]
      properties:
        number: { type: integer }
        rubric: { type: [string, "null"], description: "A name from /rubrics. A judge has this or a prompt." }
        prompt: { type: [string, "null"], maxLength: 20000 }
        integration: { type: string, description: The id of an openai or anthropic integration. }
        model: { type: string, maxLength: 200 }
        maxInputTokens: { type: integer, minimum: 1000, maximum: 1000000, description: "A longer conversation is shortened. 30,000 by default." }
        createdAt: { type: string, format: date-time }
    Judge:
      type: object
      required: [id, name, status, liveVersion, latestVersion, integration, model, dailyTokens, coverage, tokensToday, lastFailure, createdAt]
      properties:
        id: { type: string }
        name: { type: string }
        status: { type: string, enum: [draft, running, paused, backing-off, stopped] }
        liveVersion: { type: integer, description: 0 for a draft. }
        latestVersion: { type: integer }
        rubric: { type: [string, "null"], description: "A name from /rubrics. A judge has this or a prompt." }
        prompt: { type: [string, "null"], maxLength: 20000 }
        integration: { type: string, description: The id of an openai or anthropic integration. }
        model: { type: string, maxLength: 200 }
        maxInputTokens: { type: integer, minimum: 1000, maximum: 1000000, description: "A longer conversation is shortened. 30,000 by default." }
        dailyTokens: { type: integer, minimum: 1, description: For each day in UTC. }
        sample: { type: number, format: double, minimum: 0, maximum: 1, description: The share of conversations that is judged. 1 by default. }
        sampleWithSignals: { type: [number, "null"], format: double, minimum: 0, maximum: 1, description: The share of those that have a signal. }
        quietSeconds: { type: integer, minimum: 0, maximum: 604800, description: 600 by default. }
        filter: { type: object, additionalProperties: true, description: As an alert rule's. }
        paused: { type: boolean }
        createdAt: { type: string, format: date-time }
        coverage:
          type: object
          required: [judged, waiting, sampledOut, overBudget, failed]
          properties:
            judged: { type: integer, format: int64 }
            waiting: { type: integer, format: int64 }
            sampledOut: { type: integer, format: int64 }
            overBudget: { type: integer, format: int64 }
            failed: { type: integer, format: int64 }
        tokensToday: { type: integer, format: int64, description: Spent or reserved since midnight in UTC. }
        lastFailure:
          type: [object, "null"]
          required: [cause, at]
          properties:
            cause: { type: string }
            at: { type: string, format: date-time }
        resumesAt: { type: [string, "null"], format: date-time, description: While it is backing off. }
        versions: { type: array, items: { $ref: "#/components/schemas/JudgeVersion" } }
    JudgedConversation:
      type: object
      required: [conversationId, state, activeAt]
      properties:
        conversationId: { type: string }
        externalId: { type: string }
        state: { type: string, enum: [judged, waiting, sampledOut, overBudget, failed] }
        activeAt: { type: string, format: date-time, description: When something was last said or done. }
        cause: { type: string, description: Why its last call failed. }
    Rubric:
      type: object
      required: [name, question]
      properties:
        name: { type: string }
        question: { type: string }
    Alert:
      type: object
      required: [id, name, metric, windowMinutes, minTurns, filter, format, receiver, createdAt, state, since, lastCheck, checkError, delivery]
      properties:
        id: { type: string }
        name: { type: string }
        metric: { type: string }
        above: { type: number, format: double }
        below: { type: number, format: double }
        windowMinutes: { type: integer }
        minTurns: { type: integer }
        filter: { type: object, additionalProperties: { type: string } }
        format: { type: string, enum: [standard, slack] }
        receiver: { type: string, description: The URL's scheme and host. }
        createdAt: { $ref: "#/components/schemas/Time" }
        state: { type: string, enum: [new, ok, no-data, firing] }
        since: { $ref: "#/components/schemas/Time" }
        lastCheck:
          type: [object, "null"]
          required: [at, value, turns]
          properties:
            at: { $ref: "#/components/schemas/Time" }
            value: { type: [number, "null"], format: double }
            turns: { type: integer, format: int64 }
        checkError: { type: [string, "null"], description: Why the checks after lastCheck have failed. }
        delivery:
          type: object
          required: [waiting, dropped, failures, lastError, nextAttemptAt, lastDeliveredAt]
          properties:
            waiting: { type: integer, description: Messages that the receiver has not taken yet. }
            dropped: { type: integer, format: int64, description: Messages that were given up because more than 100 waited. }
            failures: { type: integer, description: Attempts that have failed in a row. }
            lastError: { type: [string, "null"] }
            nextAttemptAt: { type: [string, "null"], format: date-time }
            lastDeliveredAt: { type: [string, "null"], format: date-time }
        secret: { type: string, description: Verifies the standard format's messages. Shown only when the rule is made. }
    Subscription:
      type: object
      required: [id, url, createdAt, state, lagSeconds, failures, lastError, nextAttemptAt, lastDeliveredAt]
      properties:
        id: { type: string }
        url: { type: string }
        createdAt: { $ref: "#/components/schemas/Time" }
        state: { type: string, enum: [active, retrying, disabled] }
        lagSeconds: { type: integer, format: int64, description: "The age of the first change in the message that waits, or 0." }
        failures: { type: integer, description: Attempts that have failed in a row. }
        lastError: { type: [string, "null"] }
        nextAttemptAt: { type: [string, "null"], format: date-time }
        lastDeliveredAt: { type: [string, "null"], format: date-time }
    SettingSubject: { type: string, enum: [keys, members, masking, retention, integrations, prices, labels, alerts, subscriptions, issues, judges, personas] }
    SettingChange:
      type: object
      required: [version, at, actor, keyId, subject, id, action, found, before, after, hash]
      properties:
        version: { type: integer, format: int64, description: "Its place in the workspace's chain of settings, from 1." }
        at: { $ref: "#/components/schemas/Time" }
        actor: { type: string }
        keyId: { type: string }
        subject: { $ref: "#/components/schemas/SettingSubject" }
        id: { type: string, description: Tells the setting from others of its subject. }
        action: { type: string, enum: [added, changed, removed] }
        found: { type: boolean, description: "Whether Turnbook only came upon the change, as after an upgrade or a restore. `at` is then when it did." }
        before: { type: [object, "null"], additionalProperties: true, description: "The setting as it was, with no secret." }
        after: { type: [object, "null"], additionalProperties: true, description: The setting as it became. }
        hash: { type: string, description: The event's hash. }
    AccessEntry:
      type: object
      required: [at, actor, keyId, action, route, status, conversationIds, traceId, tests, filters]
      properties:
        at: { $ref: "#/components/schemas/Time" }
        actor: { type: string }
        keyId: { type: string }
        action: { type: string, enum: [read, list, search, export, refused] }
        route: { type: string, examples: ["GET /conversations/{id}"] }
        status: { type: integer }
        conversationIds: { type: array, items: { type: string } }
        traceId: { type: [string, "null"] }
        tests: { type: array, items: { type: string }, description: Keyed hashes of test ids. }
        filters:
          type: object
          description: Each filter's name, with keyed hashes of its value.
          additionalProperties: { type: array, items: { type: string } }
    PriceSettings:
      type: object
      required: [builtIn, list, own]
      properties:
        builtIn:
          type: object
          required: [asOf, models]
          properties:
            asOf: { type: string, description: The year and month of its prices. }
            models: { type: integer }
        list:
          type: [object, "null"]
          required: [importedAt, providers, models]
          properties:
            importedAt: { $ref: "#/components/schemas/Time" }
            providers: { type: integer }
            models: { type: integer }
        own: { type: array, items: { $ref: "#/components/schemas/OwnPrice" } }
    OwnPrice:
      type: object
      required: [model, prices]
      properties:
        model: { type: string, description: "A name in any case, or the start of names followed by *." }
        prices: { description: "US dollars by unit, such as input_mtok, output_mtok, audio_seconds or input_mchars, as a list gives a model's prices." }
    Masking:
      type: object
      description: With nothing to detect and no patterns, masking is off.
      properties:
        detect: { type: array, items: { type: string, enum: [email, phone, card, ssn, iban] } }
        phoneRegions:
          type: array
          maxItems: 10
          default: [US]
          items: { type: string }
          description: The countries whose phone numbers are found without a country code.
        patterns:
          type: array
          maxItems: 20
          items:
            type: object
            required: [name, regex]
            properties:
              name: { type: string, pattern: "^[a-z][a-z_-]{0,31}$", description: What its masks begin with. }
              regex: { type: string, maxLength: 500, description: In RE2 syntax. }
    Text: { type: object, required: [text], properties: { text: { type: string } } }
    OtlpTraces:
      type: object
      properties:
        resourceSpans: { type: array, items: { type: object, additionalProperties: true } }
    OtlpLogs:
      type: object
      properties:
        resourceLogs: { type: array, items: { type: object, additionalProperties: true } }
    Import:
      type: object
      required: [externalId, messages]
      properties:
        externalId: { type: [string, integer], minLength: 1, maxLength: 512, description: The chat id that the traces use. }
        format: { type: [string, "null"], enum: [openai, anthropic, null], description: "Takes messages as that provider's API does, and stores them as GenAI messages." }
        messages:
          type: array
          items:
            anyOf:
              - $ref: "#/components/schemas/Message"
              - $ref: "#/components/schemas/ProviderMessage"
        instructions: { type: [string, "null"], description: "The system prompt. With a format, system and developer messages are added to it." }
        system: { description: "With a format: the system prompt as Anthropic takes it, a string or an array of blocks." }
        startedAt:
          type: [string, "null"]
          format: date-time
          description: Defaults to the first message's timestamp, else the time of the chat's first import.
        metadata: { type: [object, "null"], additionalProperties: true, description: "Replaces the earlier metadata whole. Left out, the earlier stays." }
        userId: { type: [string, integer, "null"], description: "Added to the metadata, unless that has a user id. So are the other labels." }
        agentName: { type: [string, "null"] }
        agentVersion: { type: [string, "null"] }
        environment: { type: [string, "null"] }
        channel: { type: [string, "null"] }
        intent: { type: [string, "null"] }
    Erasure:
      type: object
      required: [id, workspace, version, erasedAt, actor, keyId, liftedAt]
      properties:
        id: { type: string }
        workspace: { type: string }
        version: { type: integer, description: Of the event that records it. }
        erasedAt: { $ref: "#/components/schemas/Time" }
        actor: { type: string }
        keyId: { type: string }
        liftedAt: { type: [string, "null"] }
        reference: { type: [string, "null"], description: Of the request that erased the conversation. }
    ErasureRequest:
      type: object
      description: Who asked for an erasure, and when. A dry run has none.
      required: [id, workspace, at, actor, keyId, by, reference]
      properties:
        id: { type: string }
        workspace: { type: string }
        at: { $ref: "#/components/schemas/Time" }
        actor: { type: string }
        keyId: { type: string }
        by: { type: [string, "null"], description: "externalId, userId, metadata or conversation. Null for an erasure by release 0.1.0." }
        reference: { type: [string, "null"] }
    Retention:
      type: object
      description: Ages in days. What is left out is kept for ever.
      properties:
        traceDays: { type: integer, minimum: 1 }
        transcriptDays: { type: integer, minimum: 1 }
        attributes:
          type: object
          required: [names, days]
          properties: { names: { type: array, items: { type: string } }, days: { type: integer, minimum: 1 } }
        keepLonger:
          type: object
          required: [days]
          properties: { days: { type: integer }, failed: { type: boolean }, slowerThanMs: { type: integer, format: int64 } }
    Rebuild:
      type: object
      required: [id, state, startedAt, progress, secondsLeft, changed, failure]
      properties:
        id: { type: string }
        state: { type: string, enum: [running, ready, live, failed] }
        startedAt: { $ref: "#/components/schemas/Time" }
        progress: { type: number, minimum: 0, maximum: 1 }
        secondsLeft: { type: [integer, "null"], format: int64 }
        changed: { type: integer, description: How many chats the two generations show differently. }
        failure: { type: [string, "null"] }
    RebuildChange:
      type: object
      required: [id, workspace, differences]
      properties:
        id: { type: string }
        workspace: { type: string }
        differences: { type: array, items: { type: string, enum: [turns, words, steps, usage, failure, flags, times, labels, scores, signals, matching] } }
    PlacedMessage:
      type: object
      required: [index, message]
      properties: { index: { type: integer }, message: { $ref: "#/components/schemas/Message" } }
    Diff:
      type: object
      required: [from, to, added, removed, changed, instructions, metadata, startedAt, scores, expired]
      properties:
        from: { type: integer }
        to: { type: integer }
        added: { type: array, items: { $ref: "#/components/schemas/PlacedMessage" } }
        removed: { type: array, items: { $ref: "#/components/schemas/PlacedMessage" } }
        changed:
          type: array
          items:
            type: object
            required: [fromIndex, toIndex, before, after]
            properties:
              fromIndex: { type: integer }
              toIndex: { type: integer }
              before: { $ref: "#/components/schemas/Message" }
              after: { $ref: "#/components/schemas/Message" }
        instructions:
          type: [object, "null"]
          description: Null unless they changed.
          required: [before, after]
          properties: { before: { type: [string, "null"] }, after: { type: [string, "null"] } }
        metadata:
          type: array
          items:
            type: object
            required: [key]
            properties: { key: { type: string }, before: { description: Absent on a new key. }, after: { description: Absent on a removed key. } }
        startedAt:
          type: [object, "null"]
          description: Null unless the start moved.
          required: [before, after]
          properties: { before: { $ref: "#/components/schemas/Time" }, after: { $ref: "#/components/schemas/Time" } }
        scores:
          type: array
          description: Scores that were added, changed or removed. An added one has no before, and a removed one no after.
          items:
            type: object
            properties: { before: { $ref: "#/components/schemas/Score" }, after: { $ref: "#/components/schemas/Score" } }
        expired:
          type: array
          description: What retention deleted. It is not compared, so the versions may differ in it.
          items:
            type: object
            required: [version, content]
            properties: { version: { type: integer }, content: { type: string, enum: [messages, traces, instructions, metadata] } }
    HistoryPage:
      type: object
      required: [items, nextCursor]
      properties:
        items:
          type: array
          items:
            type: object
            required: [conversation, version, workspace, type, at, actor, keyId, hash, details]
            properties:
              conversation: { type: string }
              version: { type: integer }
              workspace: { type: string }
              type: { type: string }
              at: { $ref: "#/components/schemas/Time" }
              actor: { type: string, description: The name that the key had then. }
              keyId: { type: string }
              hash: { type: string }
              details:
                type: object
                properties:
                  traceId: { type: string }
                  spans: { type: integer, format: int64, description: How many of the trace's spans the chat has after the event. }
                  reason: { type: string, description: Why it was withdrawn or redacted. }
                  payloads: { type: integer, format: int64, description: How many payloads were deleted. }
        nextCursor: { type: [string, "null"] }
    Verdict:
      type: object
      required: [ok, events, conversations, payloads, checkpoints, waiting, behind]
      properties:
        ok: { type: boolean }
        events: { type: integer, format: int64 }
        conversations: { type: integer, description: Chats that are no conversation count too. }
        payloads: { type: integer, format: int64 }
        checkpoints: { type: integer }
        waiting: { type: integer, description: Conversations that lack payloads while their commands wait for Axon Server. }
        behind: { type: integer, description: Conversations whose latest events the read model has yet to show. }
        broken:
          type: object
          description: The first place found.
          required: [problem, detail]
          properties:
            problem: { type: string, enum: [event-edited, event-removed, payload-edited, payload-missing, conversation-removed, stray-events, log-rewritten, bad-signature, read-model-edited, read-differently] }
            conversation: { type: string }
            version: { type: integer }
            payload: { type: integer, format: int64 }
            detail: { type: string }
    Checkpoint:
      type: object
      required: [format, events, position, lastHash, digest, madeAt, publicKey, signature]
      properties:
        format: { type: string, const: turnbook-checkpoint-1 }
        events: { type: integer, format: int64 }
        position: { type: integer, format: int64 }
        lastHash: { type: string }
        digest: { type: string }
        madeAt: { $ref: "#/components/schemas/Time" }
        publicKey: { type: string }
        signature: { type: string }
    ScoreRequest:
      type: object
      description: It needs a value, a label or both.
      required: [name]
      additionalProperties: false
      properties:
        name: { type: string, minLength: 1, maxLength: 200 }
        value: { type: number }
        label: { type: string, minLength: 1, maxLength: 200 }
        explanation: { type: string, maxLength: 10000 }
        traceId: { type: string, description: Scores the turn of this trace. }
        spanId: { type: string, description: "With traceId: scores this step." }
        turnIndex: { type: integer, minimum: 0, description: "With traceId: scores this one of the trace's turns, from 0." }
        messageIndex: { type: integer, minimum: 0, description: "This imported message, from 0." }
        readVersion: { type: integer, minimum: 0, description: "With messageIndex: the conversation's version in which you counted. The latest by default." }
    Score:
      type: object
      required: [name, source]
      properties:
        name: { type: string }
        value: { type: number }
        label: { type: string }
        explanation: { type: string }
        source: { type: string, enum: [trace, api, judge] }
        traceId: { type: string }
        spanId: { type: string, description: The span that is judged. }
        turnIndex: { type: integer, description: "Which of the trace's turns is judged, from 0." }
        messageIndex: { type: integer, description: "Which imported message it is on, from 0." }
        earlierMessage: { $ref: "#/components/schemas/EarlierMessage" }
        author: { type: string, description: The name of the key or the address of the person that posted it. A score from a trace has none. }
        judgedVersion: { type: integer, format: int64, description: The version of the conversation that the judge read. }
        evidence: { type: array, items: { $ref: "#/components/schemas/Evidence" } }
        stale: { type: boolean, description: Whether more was said or done since the judge read it. }
        judge:
          type: object
          required: [id, version, model, probability]
          properties:
            id: { type: string }
            version: { type: integer }
            model: { type: string }
            probability: { type: number, description: The chance with which the conversation was sampled. }
            shortened: { type: string, description: How the conversation was cut to fit the model. }
    Evidence:
      type: object
      required: [quote]
      properties:
        messageIndex: { type: integer, description: Absent for the instructions and for a step that no message shows. }
        quote: { type: string, description: As the conversation has it. }
        traceId: { type: string }
        spanId: { type: string }
    EarlierMessage:
      type: object
      description: Stands in place of messageIndex once the transcript no longer has that message at that index.
      required: [version, index]
      properties:
        version: { type: integer, format: int64, description: A version of the conversation that had the message. }
        index: { type: integer }
    CommentRequest:
      type: object
      required: [text]
      additionalProperties: false
      properties:
        text: { type: string, minLength: 1, maxLength: 10000 }
        traceId: { type: string, description: The turn of this trace. }
        turnIndex: { type: integer, minimum: 0, description: "With traceId: this one of the trace's turns, from 0." }
        messageIndex: { type: integer, minimum: 0, description: "This imported message, from 0." }
        readVersion: { type: integer, minimum: 0, description: "With messageIndex: the conversation's version in which you counted. The latest by default." }
    CommentReceipt:
      type: object
      required: [id, version, commentId]
      properties:
        id: { type: string }
        version: { type: integer, format: int64 }
        commentId: { type: string }
    Comment:
      type: object
      required: [id, text, author, at]
      properties:
        id: { type: string }
        text: { type: string }
        author: { type: string }
        at: { type: string, format: date-time }
        traceId: { type: string }
        turnIndex: { type: integer, description: "Which of the trace's turns it is on, from 0." }
        messageIndex: { type: integer, description: "Which imported message it is on, from 0." }
        earlierMessage: { $ref: "#/components/schemas/EarlierMessage" }
    LabelSets:
      type: object
      required: [sets]
      properties:
        sets: { type: array, maxItems: 10, items: { $ref: "#/components/schemas/LabelSet" } }
        builtIn: { type: boolean, description: Whether the workspace has no sets of its own. A request's is ignored. }
    LabelSet:
      type: object
      required: [name, choices]
      properties:
        name: { type: string, minLength: 1, maxLength: 200, description: The name of the score that a choice is given as. }
        choices:
          type: array
          minItems: 1
          maxItems: 20
          items:
            type: object
            required: [label]
            properties: { label: { type: string, minLength: 1, maxLength: 200 }, value: { type: number } }
    AgreementReport:
      type: object
      required: [score, pairs, truncated]
      properties:
        score: { type: string }
        pairs: { type: array, items: { $ref: "#/components/schemas/Agreement" }, description: The most shared subjects first. }
        truncated: { type: boolean, description: Whether pairs past the first 50 were left out. }
    Agreement:
      type: object
      required: [a, b, shared, agreed, incomparable, agreement, kappa, kappaUndefined, confusion, values, disagreements]
      properties:
        a: { type: string }
        b: { type: string }
        shared: { type: integer, format: int64, description: The subjects whose two scores can be compared. }
        agreed: { type: integer, format: int64 }
        incomparable: { type: integer, format: int64, description: The subjects where one gave only a label and the other only a value. }
        agreement: { type: [number, "null"], description: The share of the shared subjects with the same answer. }
        kappa: { type: [number, "null"], description: Cohen's kappa. }
        kappaUndefined: { type: [string, "null"], description: Why there is no kappa. }
        confusion:
          type: array
          description: How often a's answer met b's. Empty with more than 30 different answers.
          items:
            type: object
            required: [a, b, count]
            properties: { a: { type: string }, b: { type: string }, count: { type: integer, format: int64 } }
        values:
          type: [object, "null"]
          description: Of the subjects to which both gave a value.
          required: [count, meanDifference, meanAbsoluteDifference, correlation]
          properties:
            count: { type: integer, format: int64 }
            meanDifference: { type: [number, "null"], description: "b's value less a's." }
            meanAbsoluteDifference: { type: [number, "null"] }
            correlation: { type: [number, "null"], description: "Pearson's, unless either author's values never vary." }
        disagreements:
          type: array
          description: At most 20.
          items:
            type: object
            required: [conversationId, externalId, target, a, b]
            properties:
              conversationId: { type: string }
              externalId: { type: string }
              a: { type: string }
              b: { type: string }
              target:
                type: object
                description: Empty for the conversation as a whole.
                properties:
                  traceId: { type: string }
                  spanId: { type: string }
                  turnIndex: { type: integer }
                  messageIndex: { type: integer }
                  earlierMessage: { $ref: "#/components/schemas/EarlierMessage" }
    TrialRequest:
      type: object
      additionalProperties: false
      properties:
        version: { type: integer, minimum: 1, description: The judge's latest by default. }
        filter: { type: object, additionalProperties: true, description: "A judge's filters, and from, to and timeZone. The judge's own by default." }
        limit: { type: integer, minimum: 1, maximum: 200, default: 20 }
        compareWith: { type: string, description: The name of the reviewers' scores. Conversations that have one are taken first. }
    TrialEstimate:
      type: object
      required: [version, chats, reviewed, shortened, likely, atMost, leftToday]
      properties:
        version: { type: integer }
        chats: { type: integer }
        reviewed: { type: integer }
        shortened: { type: integer }
        likely: { $ref: "#/components/schemas/TrialSpending" }
        atMost: { $ref: "#/components/schemas/TrialSpending" }
        leftToday: { type: integer, format: int64, description: The tokens left in the judge's daily budget. }
    TrialSpending:
      type: object
      description: With one call for each conversation.
      required: [tokens, cost]
      properties:
        tokens: { type: integer, format: int64 }
        cost: { type: [number, "null"], description: "In US dollars, if the model has a price." }
    TrialTokens:
      type: object
      description: As the judge's budget was charged.
      required: [input, output]
      properties: { input: { type: integer, format: int64 }, output: { type: integer, format: int64 } }
    SuiteName: { type: object, required: [name], properties: { name: { type: string, maxLength: 100 } } }
    Suite:
      type: object
      required: [id, name, cases, createdAt]
      properties:
        id: { type: string }
        name: { type: string }
        cases: { type: integer }
        createdAt: { $ref: "#/components/schemas/Time" }
    SuiteList:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Suite" } }
        nextCursor: { type: [string, "null"] }
    Assertion:
      type: object
      description: It has exactly one of toolCalled, toolNotCalled, replyContains, noSignal and judge.
      properties:
        toolCalled: { type: string }
        toolNotCalled: { type: string }
        replyContains: { type: string, description: Letter case and white space do not matter. }
        noSignal: { $ref: "#/components/schemas/SignalKind" }
        judge: { type: string, description: "A judge's id or name. Answers give the name." }
        atLeast: { type: number, minimum: 0, maximum: 1, description: Goes with judge. }
        turn: { type: integer, minimum: 1, description: The one turn that it is about. Not with judge. }
    CaseDefinition:
      type: object
      description: It has exactly one of conversationId, script and persona.
      properties:
        name: { type: string, maxLength: 100, description: Unique in its suite. One is made if it is left out. }
        conversationId: { type: string }
        version: { type: integer, format: int64, description: "The conversation's version. By default, the one when the case is saved." }
        messages: { type: integer, description: "How many of the user's messages to send, from the first. By default, all." }
        script: { type: array, maxItems: 200, items: { type: string } }
        persona: { type: string, description: "A built-in persona's name, or a description." }
        goal: { type: string }
        maxTurns: { type: integer, minimum: 1, maximum: 30, description: "The most messages of a persona. By default, 8." }
        assertions: { type: array, maxItems: 50, items: { $ref: "#/components/schemas/Assertion" } }
    TestCase:
      allOf:
        - { $ref: "#/components/schemas/CaseDefinition" }
        - { type: object, required: [id], properties: { id: { type: string } } }
    TestCaseList:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/TestCase" } }
        nextCursor: { type: [string, "null"] }
    SuiteFile:
      type: object
      required: [name, cases]
      properties:
        name: { type: string }
        cases: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/CaseDefinition" } }
    LoadedSuite:
      type: object
      required: [suite, caseIds, added, changed, removed, leftOut]
      properties:
        suite: { $ref: "#/components/schemas/Suite" }
        caseIds: { type: array, items: { type: string }, description: "Those of the file's cases, in its order." }
        added: { type: integer }
        changed: { type: integer }
        removed: { type: integer }
        leftOut:
          type: array
          description: The cases whose conversation was erased or has expired.
          items: { title: LeftOutCase, type: object, required: [name, cause], properties: { name: { type: string }, cause: { type: string } } }
    PersonaModel:
      type: object
      required: [integration, model, dailyTokens]
      properties:
        integration: { type: string }
        model: { type: string }
        dailyTokens: { type: integer, minimum: 10000 }
    Personas:
      type: object
      required: [builtIn, tokensToday]
      properties:
        builtIn:
          type: array
          items: { title: Persona, type: object, required: [name, description], properties: { name: { type: string }, description: { type: string } } }
        model: { $ref: "#/components/schemas/PersonaModel" }
        tokensToday: { type: integer, format: int64 }
    RunRequest:
      type: object
      properties:
        label: { type: string, maxLength: 100, description: "What is being tested, such as a commit or a prompt." }
        trials: { type: integer, minimum: 1, maximum: 100 }
        caseIds: { type: array, items: { type: string }, description: "By default, all the suite's cases." }
    TestTally:
      type: object
      required: [passed, failed, undecided, errors, unfinished]
      properties:
        passed: { type: integer }
        failed: { type: integer }
        undecided: { type: integer }
        errors: { type: integer }
        unfinished: { type: integer }
    ResultState: { type: string, enum: [waiting, running, passed, failed, undecided, error] }
    Run:
      type: object
      required: [id, suiteId, suiteName, number, label, actor, trials, startedAt, state, tests]
      properties:
        id: { type: string }
        suiteId: { type: string }
        suiteName: { type: string }
        number: { type: integer }
        label: { type: [string, "null"] }
        actor: { type: string }
        trials: { type: integer }
        startedAt: { $ref: "#/components/schemas/Time" }
        state: { type: string, enum: [running, finished, stopped] }
        tests: { $ref: "#/components/schemas/TestTally" }
    RunPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Run" } }
        nextCursor: { type: [string, "null"] }
    RunFigures:
      type: object
      description: Of the tests that were played to their end.
      required: [tests, traced, usage, costPerTest, tokensPerTest, latencyP50Ms, latencyP95Ms]
      properties:
        tests: { type: integer }
        traced: { type: integer, description: "Those that have traces, from which the usage comes." }
        usage: { $ref: "#/components/schemas/Usage" }
        costPerTest: { type: [number, "null"] }
        tokensPerTest: { type: [integer, "null"], format: int64 }
        latencyP50Ms: { type: [integer, "null"], description: "Of the agent's replies, as the runner timed them." }
        latencyP95Ms: { type: [integer, "null"] }
    CaseReport:
      type: object
      required: [id, name, verdict, tests, figures, results]
      properties:
        id: { type: string }
        name: { type: string }
        verdict: { type: string, enum: [passed, failed, flaky, undecided, error, unfinished] }
        tests: { $ref: "#/components/schemas/TestTally" }
        figures: { $ref: "#/components/schemas/RunFigures" }
        results:
          type: array
          items:
            title: CaseTrial
            type: object
            required: [id, trial, state, firstWrongTurn]
            properties:
              id: { type: string, description: "The result's id, which the agent gets as test_result_id." }
              trial: { type: integer }
              state: { $ref: "#/components/schemas/ResultState" }
              firstWrongTurn: { type: [integer, "null"] }
    RunReport:
      allOf:
        - { $ref: "#/components/schemas/Run" }
        - type: object
          required: [figures, cases]
          properties:
            figures: { $ref: "#/components/schemas/RunFigures" }
            cases: { type: array, items: { $ref: "#/components/schemas/CaseReport" } }
    RunComparison:
      type: object
      required: [a, b, shared, cases]
      properties:
        a: { $ref: "#/components/schemas/Run" }
        b: { $ref: "#/components/schemas/Run" }
        shared:
          title: SharedCases
          type: object
          description: The figures of the cases that both runs played, unedited.
          required: [cases, a, b]
          properties:
            cases: { type: integer }
            a: { $ref: "#/components/schemas/RunFigures" }
            b: { $ref: "#/components/schemas/RunFigures" }
        cases:
          type: array
          items:
            title: CasePair
            type: object
            required: [id, name, change, edited]
            properties:
              id: { type: string }
              name: { type: string }
              change: { type: string, enum: [broken, fixed, flaky, unknown, still-failing, added, removed, still-passing] }
              edited: { type: boolean, description: Whether the case itself differs between the runs. }
              a: { $ref: "#/components/schemas/CaseReport" }
              b: { $ref: "#/components/schemas/CaseReport" }
    Exchange:
      type: object
      required: [message]
      properties:
        message: { type: string }
        reply: { type: [string, "null"], description: Null where the agent gave none. }
        latencyMs: { type: [integer, "null"], description: Goes with reply. }
    TurnsSoFar:
      type: object
      properties:
        turns: { type: array, items: { $ref: "#/components/schemas/Exchange" } }
    NextMessages:
      type: object
      required: [messages, more]
      properties:
        messages: { type: array, items: { type: string } }
        more: { type: boolean, description: Whether to ask again after the last reply. }
    TestReport:
      type: object
      properties:
        turns: { type: array, items: { $ref: "#/components/schemas/Exchange" } }
        error: { type: string, description: Why the agent gave no reply. }
        canWait: { type: boolean, description: Whether the runner will ask again while traces are missing. }
    TestResult:
      type: object
      required: [id, runId, suiteId, case, trial, state, error, firstWrongTurn, wordsDeleted, findings, turns]
      properties:
        id: { type: string }
        runId: { type: string }
        suiteId: { type: string }
        case: { $ref: "#/components/schemas/TestCase" }
        trial: { type: integer }
        state: { $ref: "#/components/schemas/ResultState" }
        error: { type: [string, "null"], description: Why the chat could not be played to its end. }
        firstWrongTurn: { type: [integer, "null"], description: From 1. }
        wordsDeleted: { type: boolean, description: Whether its turns and findings went with an expiry or an erasure. }
        findings:
          type: array
          items:
            title: AssertionFinding
            type: object
            required: [assertion, description, state, detail]
            properties:
              assertion: { $ref: "#/components/schemas/Assertion" }
              description: { type: string }
              state: { $ref: "#/components/schemas/ResultState" }
              detail: { type: string }
              turn: { type: integer, description: The turn that decided it. }
              traceId: { type: string }
              spanId: { type: string }
              evidence: { type: array, items: { $ref: "#/components/schemas/Evidence" } }
        turns:
          type: array
          items:
            title: TestTurn
            allOf:
              - { $ref: "#/components/schemas/Exchange" }
              - type: object
                required: [number, traced]
                properties:
                  number: { type: integer }
                  traced: { type: array, items: { $ref: "#/components/schemas/Turn" }, description: "The agent's traced turns, without their steps' inputs and outputs." }
        usage: { $ref: "#/components/schemas/Usage" }
    Trial:
      type: object
      required: [id, version, compareWith, state, problem, createdAt, chats, judged, failed, left, removed, calls, tokens]
      properties:
        id: { type: string }
        version: { type: integer, description: The judge's. }
        compareWith: { type: [string, "null"] }
        state: { type: string, enum: [running, done, cancelled, stopped] }
        problem: { type: [string, "null"], description: "Why it stopped, or what it waits for." }
        createdAt: { type: string, format: date-time }
        chats: { type: integer, description: How many conversations it began with. }
        judged: { type: integer }
        failed: { type: integer, description: Those that ended without a verdict. }
        left: { type: integer }
        removed: { type: integer, description: Those whose content was erased or expired since. }
        calls: { type: integer }
        tokens: { $ref: "#/components/schemas/TrialTokens" }
    TrialList:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Trial" } }
        nextCursor: { type: [string, "null"] }
    TrialReport:
      type: object
      required: [id, version, compareWith, state, problem, createdAt, chats, judged, failed, left, removed, calls, tokens, cost, compared, changed, results]
      properties:
        id: { type: string }
        version: { type: integer, description: The judge's. }
        compareWith: { type: [string, "null"] }
        state: { type: string, enum: [running, done, cancelled, stopped] }
        problem: { type: [string, "null"], description: "Why it stopped, or what it waits for." }
        createdAt: { type: string, format: date-time }
        chats: { type: integer, description: How many conversations it began with. }
        judged: { type: integer }
        failed: { type: integer, description: Those that ended without a verdict. }
        left: { type: integer }
        removed: { type: integer, description: Those whose content was erased or expired since. }
        calls: { type: integer }
        tokens: { $ref: "#/components/schemas/TrialTokens" }
        cost: { type: [number, "null"], description: "In US dollars, if the model has a price." }
        compared: { type: integer, format: int64, description: The verdicts whose conversation also has a published one. }
        changed: { type: integer, format: int64, description: Those of them with another label. }
        agreement: { $ref: "#/components/schemas/Agreement" }
        publishedAgreement: { $ref: "#/components/schemas/Agreement" }
        results: { type: array, items: { $ref: "#/components/schemas/TrialResult" } }
    TrialResult:
      type: object
      required: [conversationId, externalId, stale, changed, reviews]
      properties:
        conversationId: { type: string }
        externalId: { type: string }
        verdict: { $ref: "#/components/schemas/Score" }
        stale: { type: boolean, description: Whether more was said or done since the verdict. }
        cause: { type: string, description: Why it ended without a verdict. }
        published: { type: string, description: The label of the judge's published verdict. }
        changed: { type: boolean }
        reviews: { type: array, items: { $ref: "#/components/schemas/Score" } }
    ScoresByName:
      type: object
      description: The 100 most frequent names, each with its 100 most frequent labels.
      additionalProperties:
        type: object
        required: [count, mean, labels]
        properties:
          count: { type: integer, format: int64 }
          mean: { type: [number, "null"], description: "Of the scores that have a value. In figures, it is corrected for judges' sampling." }
          labels: { type: object, additionalProperties: { type: integer, format: int64 }, description: "How often each was given, which is not corrected." }
          shares: { type: object, additionalProperties: { type: number }, description: "Each label's share, corrected for sampling. Absent where no score was sampled." }
    FailureKind: { type: string, enum: [llm, tool, retrieval, guardrail, stt, tts, turn], description: "A kind of step, or turn for a turn that failed outside its steps." }
    Issue:
      type: object
      required: [id, title, renamed, state, kind, occurrences, conversations, users, firstSeen, lastSeen, resolvedAt, regressedAt, causes, filter, agentVersions, trend, examples]
      properties:
        id: { type: string, description: The id of its first cause. }
        title: { type: string }
        renamed: { type: boolean, description: Whether a person gave the title. }
        state: { type: string, enum: [regressed, open, acknowledged, resolved, ignored] }
        kind: { type: [string, "null"], description: "A kind of step, turn, judge, or a kind of signal. Null when no conversation is left." }
        occurrences: { type: integer, format: int64 }
        conversations: { type: integer, format: int64 }
        users: { type: integer, format: int64, description: Distinct user ids. }
        firstSeen: { type: [string, "null"], format: date-time }
        lastSeen: { type: [string, "null"], format: date-time }
        resolvedAt: { type: [string, "null"], format: date-time, description: Given while it is resolved or regressed. }
        regressedAt: { type: [string, "null"], format: date-time, description: When it first occurred after it was resolved. }
        causes:
          type: array
          items:
            type: object
            required: [id, kind, title, occurrences]
            properties:
              id: { type: string, description: "For a failure, the id of its group in /failures." }
              kind: { type: [string, "null"] }
              title: { type: string }
              occurrences: { type: integer, format: int64 }
        filter: { type: object, additionalProperties: { type: string }, description: The parameters of /conversations that find its conversations. }
        agentVersions:
          type: array
          description: The 20 with the most occurrences.
          items:
            type: object
            required: [version, occurrences, lastSeen]
            properties:
              version: { type: [string, "null"] }
              occurrences: { type: integer, format: int64 }
              lastSeen: { $ref: "#/components/schemas/Time" }
        trend:
          type: array
          description: Up to 48 columns of an hour, or of one or more days.
          items:
            type: object
            required: [from, to, occurrences]
            properties:
              from: { $ref: "#/components/schemas/Time" }
              to: { $ref: "#/components/schemas/Time" }
              occurrences: { type: integer, format: int64 }
        examples:
          type: array
          description: From its latest conversations. Three in a list, and else ten.
          items:
            type: object
            required: [conversationId, externalId, cause, traceId, at, detail]
            properties:
              conversationId: { type: string }
              externalId: { type: string }
              cause: { type: string }
              traceId: { type: [string, "null"] }
              at: { $ref: "#/components/schemas/Time" }
              detail: { type: string, description: "The start of the error, what the signal says, or the explanation that a judge's model wrote." }
        analysis: { $ref: "#/components/schemas/IssueAnalysis" }
        decisions:
          type: array
          description: The latest 50 changes, latest first. Not in a list.
          items:
            type: object
            required: [at, actor, keyId, action, cause, found]
            properties:
              at: { $ref: "#/components/schemas/Time" }
              actor: { type: string }
              keyId: { type: string }
              action: { type: string, enum: [reopened, acknowledged, resolved, ignored, renamed, title-removed, merged, unmerged] }
              cause: { type: string, description: "The one that was merged or unmerged, and otherwise the issue's id." }
              found: { type: boolean, description: "Whether Turnbook only came upon the change, as after a restore." }
    IssueAnalysis:
      type: object
      description: A model wrote the cause and the fixes, and may be wrong. Issues in a list have none.
      required: [cause, quickFix, lastingFix, evidence, conversations, model, askedBy, keyId, askedAt]
      properties:
        cause: { type: string }
        quickFix: { type: string }
        lastingFix: { type: string }
        evidence:
          type: array
          description: Those of the model's quotes that their conversations have.
          items:
            type: object
            required: [conversationId, messageIndex, quote, traceId, spanId]
            properties:
              conversationId: { type: string }
              messageIndex: { type: [integer, "null"] }
              quote: { type: string }
              traceId: { type: [string, "null"] }
              spanId: { type: [string, "null"] }
        conversations: { type: array, items: { type: string }, description: The ids of those that the model read. }
        model: { type: string }
        askedBy: { type: string }
        keyId: { type: string }
        askedAt: { $ref: "#/components/schemas/Time" }
    LatestTopicRun:
      type: object
      required: [run]
      properties:
        run:
          type: [object, "null"]
          description: Null until topics were asked for.
          required: [integration, model, from, to, maxTokens, askedBy, askedAt, state, problem, tokens, assigned, skipped, waiting]
          properties:
            integration: { type: string }
            model: { type: string }
            from: { type: [string, "null"], format: date-time }
            to: { type: [string, "null"], format: date-time }
            maxTokens: { type: integer }
            askedBy: { type: string }
            askedAt: { $ref: "#/components/schemas/Time" }
            state: { type: string, enum: [running, done, capped, failed] }
            problem: { type: [string, "null"], description: Why it failed. }
            tokens: { type: integer, format: int64, description: "Spent, or reserved for a call under way." }
            assigned: { type: integer, format: int64 }
            skipped: { type: integer, format: int64, description: "Conversations without opening words, or that the model gave no topic." }
            waiting: { type: [integer, "null"], format: int64, description: Conversations that it has not come to. Null until they are counted. }
    FailureTotal:
      type: object
      required: [id, kind, name, count, conversations]
      properties:
        id: { type: string }
        kind: { $ref: "#/components/schemas/FailureKind" }
        name: { type: string }
        count: { type: integer, format: int64 }
        conversations: { type: integer }
    FailureGroup:
      type: object
      required: [id, kind, name, pattern, count, conversations, firstSeen, lastSeen, examples]
      properties:
        id: { type: string, description: "The same for the same kind, name and pattern." }
        kind: { $ref: "#/components/schemas/FailureKind" }
        name: { type: string }
        pattern: { type: string, description: The error with <*> for each variable part. }
        count: { type: integer, format: int64 }
        conversations: { type: integer }
        firstSeen: { $ref: "#/components/schemas/Time" }
        lastSeen: { $ref: "#/components/schemas/Time" }
        examples:
          type: array
          description: One failure from each of the latest three turns.
          items:
            type: object
            required: [conversationId, externalId, traceId, spanId, at, error]
            properties:
              conversationId: { type: string }
              externalId: { type: string }
              traceId: { type: [string, "null"] }
              spanId: { type: [string, "null"] }
              at: { $ref: "#/components/schemas/Time" }
              error: { type: string, description: Its first 200 characters. }
    ImportReceipt:
      type: object
      required: [id, version]
      properties:
        id: { type: string }
        version: { type: integer }
    Message:
      type: object
      description: Extra fields are kept as sent.
      additionalProperties: true
      required: [role, parts]
      properties:
        role: { type: string, enum: [user, assistant, tool] }
        parts: { type: array, items: { $ref: "#/components/schemas/Part" } }
        timestamp: { type: [string, "null"] }
    ProviderMessage:
      type: object
      description: "With a format: a message of Chat Completions or Anthropic, or an item of Responses."
      additionalProperties: true
      properties: { role: { type: string }, type: { type: string }, content: {} }
    Part:
      type: object
      description: Other types and extra fields are kept as sent.
      additionalProperties: true
      required: [type]
      properties:
        type: { type: string, examples: [text, tool_call, tool_call_response, uri, file, blob] }
        content: { description: The string of a text part. }
        id: { description: The string that ties a tool_call_response to its tool_call. }
        name: { description: "The tool of a tool_call, which only an assistant message has." }
        arguments: { description: "Any JSON, on a tool_call." }
        response: { description: "Any JSON, on a tool_call_response, which only a tool message has." }
    Usage:
      type: object
      description: Zero stands for none reported.
      required: [inputTokens, outputTokens, cachedTokens, cacheWriteTokens, reasoningTokens]
      properties:
        inputTokens: { type: integer, format: int64, description: Includes what was read from a cache or written to one. }
        outputTokens: { type: integer, format: int64 }
        cachedTokens: { type: integer, format: int64, description: The input tokens that were read from a cache. }
        cacheWriteTokens: { type: integer, format: int64, description: The input tokens that were written to a cache. }
        reasoningTokens: { type: integer, format: int64, description: The output tokens that went on reasoning. }
        cost: { type: number, description: "The sender's where it gave one, else from the price list, in US dollars to 12 decimals. Absent when there is none above zero." }
        unpricedCalls: { type: integer, format: int64, description: "The calls that cost leaves out, since they have no price or report no usage." }
    Latency:
      type: [object, "null"]
      description: Percentiles in milliseconds, to within 1%.
      required: [p50, p90, p95, p99]
      properties: { p50: { type: integer, format: int64 }, p90: { type: integer, format: int64 }, p95: { type: integer, format: int64 }, p99: { type: integer, format: int64 } }
    ComparedGroup:
      allOf:
        - $ref: "#/components/schemas/Figures"
        - { type: object, required: [key], properties: { key: { type: [string, "null"] } } }
    ComparedValue:
      type: object
      required: [value, conversations]
      properties:
        value: { type: [number, "null"] }
        conversations: { type: integer, format: int64, description: How many the value rests on. }
    Difference:
      type: object
      required: [a, b, difference, interval, verdict, summary]
      properties:
        a: { $ref: "#/components/schemas/ComparedValue" }
        b: { $ref: "#/components/schemas/ComparedValue" }
        difference: { type: [number, "null"], description: The value of b less that of a. }
        interval:
          type: [object, "null"]
          description: The 95% interval of the difference. It needs 5 conversations in each group.
          required: [low, high]
          properties: { low: { type: number }, high: { type: number } }
        verdict: { type: string, enum: [lower, higher, similar, unclear, unpriced, missing] }
        summary: { type: string, description: The verdict as a sentence. }
    Figures:
      type: object
      required: [conversations, turns, failedTurns, failureRate, toolCalls, failedToolCalls, toolFailureRate, unreadTurns, unreadRate, expiredTurns, latencyMs, usage, scores]
      properties:
        conversations: { type: integer }
        turns: { type: integer, format: int64 }
        failedTurns: { type: integer, format: int64 }
        failureRate: { type: [number, "null"] }
        toolCalls: { type: integer, format: int64, description: "Of any tool, in the group's turns." }
        failedToolCalls: { type: integer, format: int64 }
        toolFailureRate: { type: [number, "null"] }
        scores: { $ref: "#/components/schemas/ScoresByName" }
        unreadTurns: { type: integer, format: int64, description: Turns with flags or without words. }
        unreadRate: { type: [number, "null"], description: Among the turns that have not expired. }
        expiredTurns: { type: integer, format: int64 }
        latencyMs: { $ref: "#/components/schemas/Latency" }
        usage: { $ref: "#/components/schemas/Usage" }
        calls:
          type: object
          description: In a group of a model or a tool, the calls of that one. The latency is of those that have a span.
          required: [count, failed, failureRate, latencyMs]
          properties:
            count: { type: integer, format: int64 }
            failed: { type: integer, format: int64 }
            failureRate: { type: [number, "null"] }
            latencyMs: { $ref: "#/components/schemas/Latency" }
    ConversationSummary:
      type: object
      required: [id, externalId, source, version, startedAt, updatedAt, metadata, turnCount, failed, differs, attention, signalKinds, usage]
      properties:
        id: { type: string }
        externalId: { type: string }
        source: { $ref: "#/components/schemas/Source" }
        version: { type: integer }
        startedAt: { $ref: "#/components/schemas/Time" }
        updatedAt: { $ref: "#/components/schemas/Time" }
        metadata: { type: object, additionalProperties: true }
        userId: { type: [string, "null"] }
        agentName: { type: [string, "null"] }
        agentVersion: { type: [string, "null"] }
        environment: { type: [string, "null"] }
        channel: { type: [string, "null"] }
        intent: { type: [string, "null"] }
        transcriptExpired: { type: boolean, description: Whether retention has deleted the imported messages. }
        turnCount: { type: integer }
        failed: { type: boolean, description: Whether any turn failed. }
        differs: { type: boolean, description: Whether any turn differs. }
        attention: { type: number, minimum: 0, maximum: 1, description: How much it is worth reading. It ranks conversations and is no probability. }
        signalKinds: { type: array, items: { $ref: "#/components/schemas/SignalKind" } }
        usage: { $ref: "#/components/schemas/Usage" }
    ListedConversation:
      allOf:
        - $ref: "#/components/schemas/ConversationSummary"
        - type: object
          required: [countedTurns, durationMs, importCount, scores]
          properties:
            countedTurns: { type: integer, format: int64, description: "The traced turns, or else the exchanges of the import. Figures and sort=turns go by it." }
            durationMs: { type: [integer, "null"], format: int64, description: "From the first turn's start to the latest end of a turn. Null for an import without traces whose exchanges share one time." }
            importCount: { type: integer, format: int64, description: "How often it was imported, with or without a change." }
            scores: { $ref: "#/components/schemas/ScoresByName" }
            snippet: { type: string, description: "Only in a list with q: plain text around the first match. Outside messages it begins with where that is." }
            matches: { type: integer, format: int64, description: "Only in a list with a filter on turns: the conversation's matching turns, or its failures, failed calls or scores where those were asked for." }
    ConversationPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/ListedConversation" } }
        nextCursor: { type: [string, "null"] }
    Conversation:
      allOf:
        - $ref: "#/components/schemas/ConversationSummary"
        - type: object
          required: [messages, turns, background, scores, comments, signals]
          properties:
            signals: { type: array, items: { $ref: "#/components/schemas/Signal" }, description: In reading order. }
            instructions: { type: [string, "null"], description: The system prompt that was imported with the messages. }
            scores: { type: array, items: { $ref: "#/components/schemas/Score" }, description: "Those of no single turn, with those of imported messages." }
            comments: { type: array, items: { $ref: "#/components/schemas/Comment" }, description: Oldest first. }
            messages: { type: array, items: { $ref: "#/components/schemas/Message" } }
            turns: { type: array, items: { $ref: "#/components/schemas/Turn" } }
            background:
              type: array
              description: Traces that are no turn, such as making a title. The conversation's usage includes theirs.
              items: { $ref: "#/components/schemas/BackgroundWork" }
    SignalKind:
      type: string
      enum: [tool-error, repeated-call, loop, no-reply, hand-off, unsupported-value, user-repeated, user-corrected, unbacked-claim, dead-air, interruptions, low-confidence]
    Signal:
      type: object
      required: [kind, messageIndexes, detail, at]
      properties:
        kind: { $ref: "#/components/schemas/SignalKind" }
        subject: { type: string, description: The tool that it is about. }
        messageIndexes: { type: array, items: { type: integer }, description: Empty where the conversation shows no message of its turn. }
        detail: { type: string, description: A sentence that may quote the conversation. }
        recovered: { type: boolean, description: Only on a tool error. Whether the agent got past it. }
        traceId: { type: string, description: The first trace of its turn. }
        at: { $ref: "#/components/schemas/Time" }
        cause: { type: string, description: Its cause among an issue's. Absent where a failure group or another signal counts the occurrence. }
    BackgroundWork:
      type: object
      required: [traceId, name, startedAt, endedAt, model, usage, error]
      properties:
        traceId: { type: string }
        name: { type: string, description: That of the span which did the work. }
        startedAt: { $ref: "#/components/schemas/Time" }
        endedAt: { $ref: "#/components/schemas/Time" }
        model: { type: [string, "null"] }
        usage: { $ref: "#/components/schemas/Usage" }
        error: { type: [string, "null"] }
    TurnPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Turn" } }
        nextCursor: { type: [string, "null"] }
    Turn:
      type: object
      required: [traceIds, startedAt, endedAt, user, assistant, failed, error, steps, usage, messageIndexes, differs, flags]
      properties:
        traceIds: { type: array, items: { type: string } }
        startedAt: { $ref: "#/components/schemas/Time" }
        endedAt: { $ref: "#/components/schemas/Time" }
        user: { type: [string, "null"] }
        assistant: { type: [string, "null"], description: "The final reply, without what was said before a tool call." }
        failed: { type: boolean, description: Whether the outermost span failed. }
        error: { type: [string, "null"], description: Why it failed. }
        steps: { type: array, items: { $ref: "#/components/schemas/Step" } }
        usage: { $ref: "#/components/schemas/Usage" }
        voice:
          type: object
          description: Only on a turn that was spoken.
          required: [confidence, interrupted, timeToFirstAudioMs, recordings]
          properties:
            confidence: { type: [number, "null"], description: The lowest that speech recognition gave for the user's words. }
            interrupted: { type: boolean, description: Whether the user cut the agent off. }
            timeToFirstAudioMs: { type: [integer, "null"], format: int64, description: From the user's silence to the agent's voice. }
            recordings:
              type: array
              description: Links, which Turnbook never fetches. Those of a whole call are on its first turn.
              items:
                type: object
                required: [label, url]
                properties:
                  label: { type: string }
                  url: { type: string }
        scores: { type: array, items: { $ref: "#/components/schemas/Score" } }
        messageIndexes: { type: array, items: { type: integer }, description: The messages that the turn produced. }
        signals: { type: array, items: { $ref: "#/components/schemas/Signal" }, description: Absent if it has none. }
        differs: { type: boolean, description: Whether the traced user message or reply is not what the imported transcript says. }
        flags: { type: array, items: { type: string }, description: "What could not be read, or was lost to a limit." }
    Step:
      type: object
      required: [kind, name, startedAt, endedAt, durationMs, error]
      properties:
        kind: { type: string, enum: [llm, tool, retrieval, guardrail, stt, tts] }
        name: { type: string }
        spanId: { type: string, description: Absent on a tool call recovered from the model's messages. }
        startedAt: { $ref: "#/components/schemas/Time" }
        endedAt: { $ref: "#/components/schemas/Time" }
        durationMs: { type: integer, format: int64 }
        model: { type: string }
        usage: { $ref: "#/components/schemas/Usage" }
        speech:
          type: object
          description: What a speech step is billed by. Zero stands for unknown.
          required: [audioMs, characters]
          properties:
            audioMs: { type: integer, format: int64, description: "The audio's length where the sender reports it, else the span's." }
            characters: { type: integer, format: int64, description: Of the text that was spoken. }
        input: { description: "JSON where the sender encoded JSON, else text. Absent only in an outline." }
        output: { description: "JSON where the sender encoded JSON, else text. Absent only in an outline." }
        error: { type: [string, "null"] }
        callId: { type: string, description: The model's id for a tool call. }
        preamble: { type: string, description: What the assistant said just before a tool call. }
