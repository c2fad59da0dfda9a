@param String serverUrl
@param dev.turnbook.application.access.session.SignedInSession visit
<section class="card stack first-trace">
  <h2>Send your first trace</h2>
  <p>Make a key with only the scope ingest, and set it as <code>TURNBOOK_INGEST_KEY</code>. Give it to your agent's OpenTelemetry exporter in code, where no other library's exporter picks it up.</p>
  <h3>Python</h3>
  <pre>OTLPSpanExporter(
    endpoint="${serverUrl}/v1/traces",
    headers={"authorization": "Bearer " + os.environ["TURNBOOK_INGEST_KEY"]},
)</pre>
  <h3>JavaScript</h3>
  <pre>new OTLPTraceExporter({
  url: "${serverUrl}/v1/traces",
  headers: { Authorization: "Bearer " + process.env.TURNBOOK_INGEST_KEY },
});</pre>
  <p>Put the chat's id on a span as <code>gen_ai.conversation.id</code> or <code>session.id</code>. The conversation is listed here once a turn has words.</p>
  <div class="row">
    <a class="button" href="/app/overview/unlisted">Sent traces, but nothing shows?</a>
    @if(visit.isAdmin())
      <a class="button" href="/app/settings/keys">Make a key</a>
      <a class="button" href="/app/settings/import">Import a transcript</a>
    @endif
  </div>
</section>
